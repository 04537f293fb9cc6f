import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { CODE, goldDocument, goldDocuments } from "../src/main/api/test-labels.ts";
import { inspect } from "./inspect.ts";
import { type JsonDocument, test, type Workbench } from "./workbench.ts";

const SLOW = { timeout: 120_000 };

const unreviewed = (number: number) => ({ id: `d${number}`, text: goldDocument(number).text, reviewed: false });

/** Makes a sentence's triplet by hand, whatever is suggested. Its head is the first two words. */
async function addGold(tercet: Workbench, number: number) {
  const { text, triplets } = goldDocument(number);
  const { head, tail, label } = triplets[0]!;
  const [headText, tailText] = [head, tail].map(({ spans }) => text.slice(...spans[0]!));
  await tercet.press("n", "Shift+ArrowRight", "Enter");
  const skipped = text.slice(head.spans[0]![1], tail.spans[0]![0]).trim().split(" ");
  await tercet.press(
    ...skipped.map(() => "ArrowRight"),
    ...tailText!
      .split(" ")
      .slice(1)
      .map(() => "Shift+ArrowRight"),
  );
  await tercet.press("Enter", String(1 + (number % 3)));
  await expect(tercet.focusedRow).toContainText(`accepted${headText} ${label} ${tailText}`);
}

test("type labels, correct their suggestions, and watch the extractor learn", async ({ tercet }) => {
  await tercet.open(...[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14].map(unreviewed));
  const { page } = tercet;

  await test.step("typing labels turns the open suggestions into labelled ones", async () => {
    await tercet.expectSentence(1);
    await expect(tercet.rows).toContainText(["Ada Lund works for Norvik Steel"]);
    await page.getByRole("radiogroup", { name: "Suggest" }).getByText("Labelled").click();
    await page.keyboard.type(`employer, [X] works for [Y]\nplace of birth, [X] was born in [Y]\n${CODE}`);
    await inspect(tercet, "add-labels");
    await tercet.press("ControlOrMeta+Enter");
    await expect(tercet.rows.first()).toContainText("suggestedAda Lund employer Norvik Steel", SLOW);
    await inspect(tercet, "labelled-review");
  });

  await test.step("the tenth review starts a retraining, which leaves the sentence on show alone", async () => {
    for (let number = 0; number < 10; number++) {
      await tercet.expectSentence(number + 1);
      await addGold(tercet, number);
      await tercet.press("Shift+Enter");
    }
    await tercet.expectSentence(11);
    const before = await tercet.rows.allTextContents();
    await expect(tercet.statusBar).toContainText("Extractor: v1, labelled", SLOW);
    await expect(tercet.rows).toHaveText(before);
    await expect(tercet.button(/^Undo/)).toHaveAccessibleName("Undo: Review a sentence");
    await tercet.press("ArrowRight");
    await tercet.expectSentence(12);
    await page.getByRole("tab", { name: "Why" }).click();
    await expect(page.getByText("Origin:")).toContainText("extractor v1");
  });

  await test.step("the version is listed, exported and used elsewhere", async () => {
    await tercet.showScreen("Training");
    await expect(page.getByRole("row", { name: /^v1/ })).toContainText(/by itself.*10 sentences.*Not measured.*In use/);
    await expect(page.getByText("It trained on every reviewed sentence")).toBeVisible();
    const [file, text] = [join(tercet.home, "ours.safetensors"), join(tercet.home, "new.txt")];
    await tercet.host.saveAs(file, () => tercet.button("Export v1").click());
    await writeFile(text, goldDocument(15).text);
    const stdout = await tercet.run("extract", "--extractor", file, text);
    expect(JSON.parse(stdout).triplets).toMatchObject([{ label: "employer", extractor: "ours" }]);
  });

  await test.step("the starter's confusion matrix leads to the sentences that it gets wrong", async () => {
    await tercet.button("Scores of the labelled starter").click();
    await expect(page.getByRole("row", { name: /^All labels/ })).toContainText("Too few to rely on", SLOW);
    await page
      .getByRole("button", { name: new RegExp(`^${CODE} found as`) })
      .first()
      .click();
    await inspect(tercet, "training-versions");
    await page.getByRole("list", { name: "Sentences of the cell" }).getByRole("button").first().click();
    await expect(tercet.sentence).toContainText("sailed to");
  });

  await test.step("the blind audit hides the suggestions, and then scores them", async () => {
    await tercet.showScreen("Training");
    await page.getByRole("tab", { name: "Blind audit" }).click();
    await tercet.button("Draw 30 sentences").click();
    await tercet.expectSentence(11);
    await expect(page.getByText("Blind audit: no suggestions")).toBeVisible();
    await addGold(tercet, 10);
    await tercet.press("Enter");
    await tercet.expectSentence(12);
    await tercet.showScreen("Training");
    await expect(page.getByText("v1 on 1 blind sentence")).toBeVisible(SLOW);
    await expect(tercet.button("Annotate the 2 sentences left")).toBeVisible();
    await inspect(tercet, "training-audit");
  });
});

test("a project with gold gets its likely mistakes and a learning order", async ({ tercet }) => {
  const planted = goldDocument(60);
  const gold = [
    ...goldDocuments(0, 6),
    { ...planted, triplets: [{ ...planted.triplets[0]!, label: "place of birth" }] },
  ];
  await tercet.open(
    ...(gold as unknown as JsonDocument[]),
    ...Array.from({ length: 12 }, (_, index) => unreviewed(70 + index)),
  );
  const { page } = tercet;
  await tercet.showScreen("Training");
  await page.getByRole("switch", { name: "Retrain by itself as I correct" }).click();

  await page.getByRole("tab", { name: "Likely mistakes" }).click();
  await tercet.button("Look for mistakes").click();
  const mistake = page
    .getByRole("list", { name: "Likely mistakes" })
    .getByRole("listitem")
    .filter({ hasText: planted.text });
  await expect(mistake).toContainText(/Accepted.*place of birth.*Found.*employer/, SLOW);
  await inspect(tercet, "training-mistakes");
  await mistake.getByRole("button").click();
  await tercet.expectSentence(7);

  await page.getByRole("radiogroup", { name: "Order" }).getByText("Learning").click();
  const queued = page.getByRole("navigation", { name: "Queue" }).getByRole("button", { name: /\.$/ });
  await expect(queued).toHaveCount(9, SLOW);
  await tercet.press("ArrowRight");
  for (let reviewed = 8; reviewed <= 19; reviewed++) {
    await expect(queued.nth(reviewed - 7)).toHaveAttribute("aria-current", "true", SLOW);
    await expect(page.getByRole("region", { name: "Sentence", exact: true })).toHaveAttribute(
      "aria-busy",
      "false",
      SLOW,
    );
    await tercet.press("Enter");
    await expect(tercet.statusBar).toContainText(`${reviewed} of 19 sentences reviewed`);
  }
  await inspect(tercet, "learning-order");
  await expect(tercet.statusBar).toContainText("Extractor: starter, labelled");
});

test("a frequent phrase becomes a label", async ({ tercet }) => {
  await tercet.open(...[0, 3, 6].map(unreviewed));
  await tercet.expectSentence(1);
  await tercet.showScreen("Labels");
  await tercet.button("Find frequent phrases").click();
  const row = tercet.page.getByRole("row", { name: "works for", exact: true });
  await expect(row).toContainText("3 times", SLOW);
  await inspect(tercet, "phrases");
  await row.getByRole("button", { name: "Add label" }).click();
  await expect(tercet.page.getByRole("region", { name: "Relation labels" })).toContainText("[X] works for [Y]");
  await tercet.showScreen("Review");
  await expect(tercet.rows.first()).toContainText("Ada Lund works for works for Norvik Steel");
});
