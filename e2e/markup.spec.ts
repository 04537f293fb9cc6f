import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { at, test } from "./workbench.ts";

const marked = (words: string) => `<b id=markup>${words}</b>`;

test("markup in a document, its name, a label, a type or a rule stays text on every screen", async ({ tercet }) => {
  const text = `${marked("Ada")} founded Acme.`;
  const triplet = { head: at(text, marked("Ada"), marked("type")), tail: at(text, "Acme"), label: marked("label") };
  await tercet.import({
    id: marked("name"),
    text,
    metadata: { [marked("key")]: marked("value") },
    triplets: [triplet],
  });
  await tercet.run("rules", "add", tercet.project, `[X] ${marked("founded")} [Y]`, `[X] ${marked("owns")} [Y]`);
  await tercet.start(tercet.project);

  const shown = {
    Review: ["Ada", "name", "label"],
    Triplets: ["Ada", "label"],
    Graph: ["Ada", "label"],
    Labels: ["label", "type"],
    Documents: ["name"],
    Health: ["label"],
    Examples: ["label"],
    Rules: ["founded", "owns"],
  };
  for (const [screen, words] of Object.entries(shown)) {
    await tercet.showScreen(screen);
    for (const word of words) await expect(tercet.page.getByRole("main"), screen).toContainText(marked(word));
    await expect(tercet.page.locator("#markup"), screen).toHaveCount(0);
  }

  const report = join(tercet.home, "report.html");
  await tercet.button("Export the bias report…").click();
  await tercet.host.saveAs(report, () => tercet.page.getByRole("option", { name: "HTML" }).click());
  const html = await readFile(report, "utf8");
  const parsed = await tercet.page.evaluate((source) => {
    const { body } = new DOMParser().parseFromString(source, "text/html");
    return { text: body.textContent, elements: body.querySelectorAll("#markup").length };
  }, html);
  expect(parsed).toEqual({ text: expect.stringContaining(marked("owns")), elements: 0 });
});
