import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./workbench.ts";

/** As the saved project writes its names and texts. */
const marked = (words: string) => `<b id=markup>${words}</b>`;

test("markup in a document, its name, a label, an example or a rule stays text on the screens and in the report", async ({
  tercet,
}) => {
  await cp("src/main/project/fixtures/format-2", tercet.project, { recursive: true });
  await tercet.start(tercet.project);

  const shown = {
    Review: ["Ada", "name", "label"],
    Triplets: ["Ada", "label"],
    Graph: ["Ada", "label"],
    Labels: ["label", "type"],
    Documents: ["name"],
    Health: ["label"],
    Examples: ["label", "Bolt"],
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
