import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { CLI } from "./hosts.ts";
import { inspect } from "./inspect.ts";
import { at, test, type Workbench } from "./workbench.ts";

const cli = (...args: string[]) => execFileSync(process.execPath, [CLI, ...args], { encoding: "utf8" });

/** A document that relates its first word to Acme. */
function stating(text: string, label: string) {
  return { text, triplets: [{ head: at(text, text.slice(0, 3)), tail: at(text, "Acme"), label }] };
}

async function switchTo(tercet: Workbench, project: string) {
  await tercet.stop();
  await tercet.start(project);
}

/** Makes a labelled triplet of two stretches of the sentence. */
async function relate(tercet: Workbench, head: string, tail: string, label: string) {
  const prompt = tercet.page.getByRole("region", { name: "New triplet" });
  await tercet.press("n");
  await expect(prompt).toContainText("Choose the head");
  for (const [words, next] of [
    [head, "tail"],
    [tail, "relation"],
  ]) {
    await tercet.dragOver(words);
    await expect(prompt).toContainText(`Choose the ${next}`);
  }
  await tercet.answer("l", label);
  await expect(tercet.focusedRow).toContainText("accepted");
}

test("two annotators work blind, and their disagreements are resolved by keyboard", async ({ tercet }) => {
  test.skip(process.env.TERCET_E2E === "electron", "It types a folder, for which Electron has a dialog.");
  await tercet.open({ text: "Ada founded Acme, joined Bolt and left Crux. Ravi Rao advises Bolt.", reviewed: false });
  await tercet.showScreen("Team");
  await tercet.button("Split into work packages…").click();
  await tercet.page.keyboard.type("Ana,Ben,");
  await tercet.dialog.getByLabel("Blind").check();
  await inspect(tercet, "team-split");
  await tercet.button("Split").click();
  await expect(tercet.dialog).toContainText("In every package: 1 document, 2 sentences.");

  const packages = `${tercet.project} packages`;
  for (const [name, company, adviser] of [
    ["Ana", "Bolt", "Ravi Rao"],
    ["Ben", "Crux", "Ravi"],
  ]) {
    await switchTo(tercet, join(packages, `Project - ${name}`));
    await expect(tercet.statusBar).toContainText(`Blind work package for ${name}`);
    await tercet.expectSentence(1);
    await relate(tercet, "Ada", "Acme", "founder");
    await relate(tercet, "Ada", company, "employer");
    await expect(tercet.rows).toHaveCount(2);
    await tercet.press("Enter");
    await tercet.expectSentence(2);
    await relate(tercet, adviser, "Bolt", "adviser");
    await tercet.press("Enter");
    await expect(tercet.statusBar).toContainText("2 of 2 sentences reviewed");
  }

  await switchTo(tercet, tercet.project);
  await tercet.showScreen("Team");
  await tercet.button("Merge work packages…").click();
  await tercet.page.keyboard.type(packages);
  await tercet.press("Enter");
  await expect(tercet.dialog).toContainText("Annotators disagree on 2 sentences.");
  await tercet.press("Enter");
  await expect(tercet.rows).toHaveText([
    /^suggested.*Bolt only Ana/,
    /^suggested.*Crux only Ben/,
    /^accepted.*Acme all agree/,
  ]);
  await inspect(tercet, "adjudication");
  await tercet.press("a", "x", "Enter");
  await tercet.expectSentence(2);
  await tercet.answer("Alt+Enter", "Ana");
  await expect(tercet.statusBar).toContainText("2 of 2 sentences reviewed");
  await expect(tercet.rows).toHaveText([/^acceptedRavi Rao/, /^rejectedRavi/]);
  await expect(tercet.page.getByRole("region", { name: "Handed in" })).toContainText(/Ana.*Ravi Rao.*Ben.*Ravi/);

  // Of six triplets two match exactly, and four by overlap.
  await tercet.showScreen("Team");
  const overall = tercet.page.getByRole("table", { name: "Blind" }).getByRole("row", { name: "Overall" });
  await expect(overall.getByRole("cell")).toHaveText(["6", "0.33", "0.67", "–"]);
  await inspect(tercet, "team");
  expect(cli("team", "agreement", tercet.project)).toMatch(/6 +0\.33 +0\.67 +– +Overall[^]*No disagreement is left/);
});

test("the command line splits and merges, and lists the disagreements", async ({ tercet }) => {
  await tercet.open(stating("Ada founded Acme.", "founder"));
  const packages = join(tercet.home, "out");
  expect(cli("team", "split", tercet.project, "Ana", "--out", packages, "--all")).toContain("1 document, 1 sentence");
  await switchTo(tercet, join(packages, "Project - Ana"));
  await tercet.expectSentence(1);
  await tercet.press("Shift+Enter");
  await expect(tercet.statusBar).toContainText("1 of 1 sentence reviewed");
  expect(cli("team", "merge", tercet.project, packages)).toMatch(/merged 1 review.*\n.*disagree on 1 sentence/);
  expect(JSON.parse(cli("team", "disagreements", tercet.project))).toMatchObject({
    number: 1,
    reviews: [{ annotator: "Ana", triplets: [] }, { triplets: [{ head: "Ada", label: "founder", tail: "Acme" }] }],
  });
});

test("each finding of the health screen leads to its sentences", async ({ tercet }) => {
  const texts = ["Ada founded Acme.", "ADA founded Acme.", "Ada still runs Acme."];
  await tercet.open(...texts.map((text, index) => stating(text, index === 1 ? "employer" : "founder")));
  await tercet.showScreen("Health");
  await tercet.page.getByText("Ada and Acme").click();
  await expect(tercet.page.getByRole("main")).toContainText("annotated differently · 2 times");
  await expect(tercet.button(/still runs/)).toBeVisible();
  await inspect(tercet, "health");
  await tercet.button(/still runs/).click();
  await tercet.expectSentence(3);
  await tercet.showScreen("Health");
  await tercet.button(/^employer/).click();
  await expect(tercet.page.getByRole("region", { name: "Triplets" }).getByRole("listitem")).toHaveText([/ADA/]);
  expect(cli("health", tercet.project)).toContain("Ada · founder · Acme: sentences 1, 3");
});
