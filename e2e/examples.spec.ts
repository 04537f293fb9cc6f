import { expect } from "@playwright/test";
import { goldDocument } from "../src/main/api/test-labels.ts";
import { inspect } from "./inspect.ts";
import { test } from "./workbench.ts";

const SLOW = { timeout: 180_000 };

test("add a label, generate and curate its examples, train, and receive suggestions", async ({ tercet }) => {
  await tercet.open(...[0, 1, 3, 4, 6, 9].map((number) => ({ text: goldDocument(number).text, reviewed: false })));
  const { page } = tercet;
  const rows = page.getByRole("region", { name: "Examples", exact: true }).getByRole("listitem");
  const marked = (part: string) => tercet.sentence.locator(`[data-part=${part}]`);

  await test.step("one action adds the label and writes examples", async () => {
    await tercet.press("Alt+0");
    await tercet.button("Model: 360M").click();
    await page.getByRole("option", { name: /SmolLM2 135M/ }).click();
    await expect(tercet.button("Model: 135M")).toBeVisible();
    await tercet.button("Teach a new label…").last().click();
    await page.getByLabel("Name").fill("employer");
    await page.getByLabel("Template").fill("[X] works for [Y]");
    await tercet.dialog.getByLabel("Examples", { exact: true }).fill("4");
    await page.getByLabel("Hard negatives").fill("1");
    await inspect(tercet, "teach-label");
    await tercet.press("Enter");
    await expect(tercet.button("Stop")).toBeVisible();
    await expect(page.locator("[aria-current=step]")).toContainText("Curate", SLOW);
    await expect(rows.nth(3)).toBeVisible();
  });

  await test.step("the keys of real sentences keep, drop and edit them", async () => {
    await tercet.press("a", "x");
    await expect(rows).toContainText([/^kept/, /^dropped/, /^open/]);
    const [head, tail] = [await marked("head").textContent(), await marked("tail").textContent()];
    await tercet.press("s");
    await expect(marked("head")).toHaveText(tail!);
    await tercet.press("ControlOrMeta+z");
    await expect(marked("head")).toHaveText(head!);

    await tercet.answer("e", "Last year Bo joined Acme Mills.");
    await tercet.press("v", "ArrowRight", "ArrowRight", "h", "v", "ArrowRight", "ArrowRight", "t", "Shift+ArrowRight");
    await expect(marked("head")).toHaveText("Bo");
    await expect(marked("tail")).toHaveText("Acme Mills");
    await expect(rows.nth(2)).toContainText("kept");
    await inspect(tercet, "examples");
  });

  await test.step("filtered ones say why, and the rest are kept in bulk", async () => {
    await tercet.press("f");
    await expect(rows.first()).toContainText("filtered");
    await expect(page.getByRole("list", { name: "Reasons for dropping" })).toContainText("You dropped it 1");
    await tercet.press("p");
    await tercet.answer("Shift+A", "0");
    await expect(rows.filter({ hasText: /^open/ })).toHaveCount(0);
  });

  await test.step("training leads to the label's suggestions, and no example is among the documents", async () => {
    await tercet.press("Shift+T");
    await expect(tercet.rows.first()).toContainText("suggestedAda Lund employer Norvik Steel", SLOW);
    await expect(tercet.statusBar).toContainText("Extractor: v1, labelled");
    const stored = await tercet.stored();
    expect(stored).toHaveLength(6);
    expect(stored[0]!.triplets).toMatchObject([{ label: "employer", extractor: "v1" }]);
  });
});
