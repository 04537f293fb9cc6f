// The features of the window that bench/window does not time, through the server host in Chromium.
import { join } from "node:path";
import { chromium, expect, type Locator } from "@playwright/test";
import { startServer } from "../../e2e/hosts.ts";
import { Workbench } from "../../e2e/workbench.ts";
import { findBrowser } from "../../scripts/browser.ts";
import type { Inputs } from "./inputs.ts";
import type { Stopwatch } from "./stopwatch.ts";

export async function timeWindow(inputs: Inputs, folder: string, time: Stopwatch): Promise<void> {
  await using browser = await chromium.launch({ executablePath: findBrowser() });
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(300_000);
  const tercet = new Workbench(folder, (options) => startServer(page, options));
  await tercet.run("import", tercet.project, ...inputs.reviewed);
  await tercet.run("labels", tercet.project, inputs.labels);
  await tercet.run("configure", tercet.project, "--suggestions", "open", "--automatic", "off");
  await using _running = { [Symbol.asyncDispose]: () => tercet.stop() };
  await time("Open the project", async () => {
    await tercet.start(tercet.project);
    await tercet.sentence.waitFor();
  });
  const suggested = page.locator("section[aria-label=Sentence][aria-busy=false]");
  const itemsOf = (name: string): Locator => page.getByRole("region", { name, exact: true }).getByRole("listitem");

  async function retrain(version: string): Promise<void> {
    await tercet.button("Retrain").click();
    await page
      .getByText(new RegExp(String.raw`\b${version}\b`))
      .first()
      .waitFor();
  }

  await tercet.showScreen("Documents");
  await time("Preview an import", async () => {
    await tercet.host.chooseFiles([inputs.document], () => tercet.button(/Import files/).click());
    await tercet.dialog.locator("output[aria-busy=false]").waitFor();
  });
  await time("Import, to the first suggestions", async () => {
    await tercet.dialog.getByRole("button", { name: "Import" }).click();
    await tercet.rows
      .filter({ hasText: /^suggested/ })
      .first()
      .waitFor();
  });
  await time("Complete a triplet", async () => {
    await tercet.press("n", "Enter", "Space");
    await tercet.dialog.getByRole("option").first().waitFor();
  });
  await tercet.press("Enter");
  await expect(tercet.dialog).toBeHidden();
  await time("Retrain, open", () => retrain("v1"));
  await time("Switch to labelled suggestions", async () => {
    await page.getByRole("radiogroup", { name: "Suggest" }).getByText("Labelled").click();
    await tercet.statusBar.filter({ hasText: "starter, labelled" }).waitFor();
    await suggested.waitFor();
  });
  await time("Retrain, labelled", () => retrain("v2"));
  await time("Export", async () => {
    await tercet.button("Export").click();
    await tercet.host.saveAs(join(folder, "out.jsonl"), () =>
      tercet.dialog.getByRole("button", { name: "Export" }).click(),
    );
  });
  await tercet.press("Alt+r");
  await time("Induce rules", async () => {
    await tercet.answer("i", inputs.label);
    await itemsOf("Rules").first().waitFor();
  });
  await tercet.press("Alt+0");
  await tercet.button("Teach a new label…").last().click();
  await page.getByLabel("Name").fill("landlord");
  await page.getByLabel("Template").fill("[X] rents a flat from [Y]");
  await time("Teach a label, to its first example", async () => {
    await tercet.press("Enter");
    await itemsOf("Examples").first().waitFor();
  });
}
