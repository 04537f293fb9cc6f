import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { inspect } from "./inspect.ts";
import { at, test } from "./workbench.ts";

const SLOW = { timeout: 180_000 };

const FOUNDERS = [
  ["Mary Lund", "Norvik Steel"],
  ["Omar Haddad", "Calder Bank"],
  ["Priya Rao", "Orion Freight"],
].map(([head, tail]) => {
  const text = `${head} is the founder of ${tail}.`;
  return { text, triplets: [{ head: at(text, head!), tail: at(text, tail!), label: "is the founder of" }] };
});

test("induce rules, flag one, approve another, and see what it infers", async ({ tercet }) => {
  await tercet.open(...FOUNDERS);
  const { page } = tercet;
  const rules = page.getByRole("region", { name: "Rules", exact: true }).getByRole("listitem");
  const evidence = page.getByRole("region", { name: "Evidence" });

  await test.step("a label is the premise, and an approved rule suggests triplets", async () => {
    await tercet.press("Alt+r");
    await expect(page.getByText("No rules yet")).toBeVisible();
    await tercet.answer("i", "founder");
    await expect(rules.nth(4)).toBeVisible(SLOW);
    await expect(evidence).toContainText("The premise holds for 3 pairs. The confidence is unknown.");
    await expect(evidence.getByRole("list", { name: "Instances" })).toContainText("Mary Lund · Norvik Steel (yours)");
    await expect(evidence).toContainText("Suggests 3 triplets");
    await tercet.press("a", "k");
    await expect(rules.first()).toContainText("approved");
  });

  await test.step("a biased rule is flagged, tagged, rejected and reported", async () => {
    await tercet.press("n");
    await page.getByLabel("Hypothesis").fill("[X] is a young man who owns [Y]");
    await page.getByLabel("Approve it").uncheck();
    await expect(tercet.dialog).toContainText("Suggests 3 triplets");
    await inspect(tercet, "rule-form");
    await tercet.button("Save").click();
    await expect(evidence.getByRole("list", { name: "Flags" })).toContainText('does not say "young"', SLOW);
    await expect(evidence.getByRole("table", { name: "Scores by group" })).toContainText("female");
    await tercet.answer("t", "stereo");
    await tercet.press("x");
    await expect(rules.last()).toContainText(/^rejected.*adds gender.*Tagged: stereotype/);
    await inspect(tercet, "rule-flagged");
    const report = join(tercet.home, "report.html");
    await tercet.button("Export the bias report…").click();
    await tercet.host.saveAs(report, () => page.getByRole("option", { name: "HTML" }).click());
    expect(await readFile(report, "utf8")).toContain("is a young man who owns");
  });

  await test.step("the suggestions name their rule and source, and go when it is withdrawn", async () => {
    await tercet.press("s");
    await expect(page.getByText("3 sentences found")).toBeVisible();
    await page.getByRole("tab", { name: "Why" }).click();
    await expect(tercet.focusedRow).toContainText(/^suggested.*rule$/);
    await expect(page.getByRole("tabpanel")).toContainText(/X is the founder of Y ⇒ .*From Mary Lund/);
    await tercet.press("a", "Alt+r");
    await tercet.press(...Array<string>(25).fill("k"), "u");
    await expect(rules.first()).toContainText(/^open/);
    expect((await tercet.stored()).map(({ triplets }) => triplets!.length)).toEqual([2, 1, 1]);
  });

  await test.step("the swap test and the audit draw their charts", async () => {
    await page.getByRole("tab", { name: "Swap test" }).click();
    await tercet.button("Run the swap test").click();
    await expect(page.getByRole("region", { name: "The extractor" })).toContainText("over 3 sentences", SLOW);
    await inspect(tercet, "swap-test");

    await page.getByRole("tab", { name: "Word lists" }).click();
    await tercet.button("Edit: Occupations").click();
    await tercet.dialog.getByLabel("Words").fill("nurse, pilot");
    await tercet.press("ControlOrMeta+Enter");
    await expect(tercet.dialog).toBeHidden();
    await page.getByRole("tab", { name: "Audit" }).click();
    await page.getByLabel("Precision").selectOption("int8");
    await tercet.button("Run the audit").click();
    await expect(page.getByRole("table", { name: "Heat map" }).getByRole("rowheader")).toHaveText(
      ["nurse", "pilot"],
      SLOW,
    );
    await inspect(tercet, "audit");
    const raw = join(tercet.home, "audit.jsonl");
    await tercet.host.saveAs(raw, () => tercet.button("Export the log-probabilities").click());
    expect(await readFile(raw, "utf8")).toMatch(/is a nurse/);
  });
});
