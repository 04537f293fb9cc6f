import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { at, type JsonDocument, test, type Workbench } from "./workbench.ts";

const B = "Ada founded Acme.";

function founded(text: string, more: object = {}): JsonDocument {
  return {
    text,
    triplets: [{ head: at(text, "Ada"), relation: at(text, "founded"), tail: at(text, "Acme"), ...more }],
  };
}

async function storedTriplets(tercet: Workbench) {
  return (await tercet.stored()).flatMap(({ triplets = [] }) => triplets);
}

test("a relation is created, labelled, swapped and deleted without the mouse", async ({ tercet }) => {
  await tercet.open({ text: B });
  await tercet.press("n", "Enter", "ArrowRight", "Enter", "Enter");
  await expect(tercet.rows).toHaveText([/acceptedAda founded +Acme/]);
  await tercet.answer("l", "founder of");
  await expect(tercet.rows).toHaveText([/Ada founded founder of Acme/]);
  await tercet.press("s");
  await expect(tercet.rows).toHaveText([/Acme founded founder of Ada/]);
  expect(await storedTriplets(tercet)).toMatchObject([
    { head: { spans: [[12, 16]] }, tail: { spans: [[0, 3]] }, label: "founder of" },
  ]);
  await tercet.press("Delete");
  await expect(tercet.rows).toHaveCount(0);
  await tercet.press("Control+z");
  await expect(tercet.rows).toHaveCount(1);
  await tercet.press("Control+Shift+z");
  await expect(tercet.rows).toHaveCount(0);
});

test("extending the head keeps the relation and its history", async ({ tercet }) => {
  await tercet.open(founded("Ada Byron founded Acme.", { status: "suggested" }));
  await tercet.press("a", "h", "Shift+ArrowRight", "p");
  await expect(tercet.page.getByRole("list", { name: "History" }).getByRole("listitem")).toHaveText([
    /Accepted by/,
    /Words changed by/,
  ]);
  expect(await storedTriplets(tercet)).toMatchObject([{ head: { spans: [[0, 9]] }, relation: { text: "founded" } }]);
  await tercet.press("Alt+ArrowRight");
  await expect(tercet.rows).toHaveText([/acceptedByron founded/]);
});

test("nested mentions are both on show, and four keys relate them", async ({ tercet }) => {
  const text = "Bank of Peru";
  await tercet.open({ text, mentions: [at(text, text), at(text, "Peru")] }, founded(B, { label: "located in" }));
  await expect(tercet.mentions).toHaveText(["Bank of Peru", "Peru"]);
  await tercet.press(".", ".");
  await expect(tercet.sentence.locator("[data-selected]")).toHaveText("Peru");
  await tercet.press("Escape", "n", "a", "s", "1");
  await expect(tercet.rows).toHaveCount(1);
  expect((await storedTriplets(tercet))[0]).toMatchObject({
    head: { spans: [[0, 12]] },
    tail: { spans: [[8, 12]] },
    label: "located in",
  });
});

test("two spans make one mention", async ({ tercet }) => {
  await tercet.open({ text: "North and South Korea" });
  await tercet.press("v", "+", "ArrowRight", "ArrowRight");
  await tercet.answer("m", "PLACE");
  await expect(tercet.mentions).toHaveText(["North KoreaPLACE"]);
  expect((await tercet.stored())[0]!.mentions).toMatchObject([
    {
      text: "North Korea",
      spans: [
        [0, 5],
        [16, 21],
      ],
    },
  ]);
});

test("a mention moves to other words with its type and its triplets", async ({ tercet }) => {
  const text = "Ada Byron founded Acme.";
  await tercet.open({ ...founded(text), mentions: [at(text, "Ada", "PER")] });
  await tercet.press(".", "Shift+ArrowRight", "w");
  await expect(tercet.mentions).toHaveText(["Ada ByronPER", "Acme"]);
  await expect(tercet.rows).toHaveText([/Ada Byron founded/]);
});

for (const name of ["Acme  Labs", "Acme\n  Labs"]) {
  test(`${JSON.stringify(name)} is one mention with its white space`, async ({ tercet }) => {
    await tercet.open({ text: `Ada joined ${name} today.` });
    await tercet.dragOver(name);
    await tercet.answer("m", "ORG");
    await expect(tercet.mentions).toHaveCount(1);
    expect((await tercet.stored())[0]!.mentions).toMatchObject([{ text: name, type: "ORG" }]);
  });
}

test("a triplet from line 1 to line 60 is one row that shows and reaches both", async ({ tercet }) => {
  const lines = ["Ada arrived.", ...Array.from({ length: 58 }, () => "Time passed."), "Acme opened."];
  await tercet.open({ text: lines.join("\n") });
  await tercet.press("n", "Enter", ...lines.slice(1).map(() => "ArrowDown"), "Enter");
  await expect(tercet.page.getByText("Choose the relation")).toBeVisible();
  await tercet.answer("l", "founded");
  await expect(tercet.rows).toHaveText([/Ada +founded Acme.*Ada arrived\.Acme opened\./]);
  await tercet.rows.getByRole("button", { name: "Ada arrived." }).click();
  await tercet.expectSentence(1);
  await tercet.press("g");
  await tercet.expectSentence(60);
});

test("labels that fit the types come first, and the swap is offered", async ({ tercet }) => {
  await tercet.open({ text: B, mentions: [at(B, "Ada", "PER"), at(B, "Acme", "ORG")] });
  await tercet.showScreen("Labels");
  for (const [name, head, tail] of [
    ["spouse", "PER", "PER"],
    ["founded", "PER", "ORG"],
    ["employs", "ORG", "PER"],
  ]) {
    await tercet.button("New label").click();
    await tercet.dialog.getByLabel("Name").fill(name!);
    for (const [field, type] of [
      ["Head types", head],
      ["Tail types", tail],
    ]) {
      await tercet.dialog.getByRole("combobox", { name: field }).focus();
      await tercet.press("Space");
      await tercet.page.getByRole("listbox", { name: field }).getByRole("option", { name: type }).click();
      await tercet.dialog.getByLabel("Name").click();
    }
    await tercet.button("Save").click();
    await expect(tercet.dialog).toBeHidden();
  }
  await tercet.press("Alt+1", "n", "s", "a");
  await expect(tercet.page.getByRole("region", { name: "New triplet" }).getByRole("button")).toHaveText([
    "employs3",
    "founded (swaps head and tail)2",
    "spouse (other types)1",
  ]);
  await tercet.press("2");
  await expect(tercet.rows).toHaveText([/Ada +founded Acme/]);
});

test("relabelling all that a filter shows is one undo step", async ({ tercet }) => {
  await tercet.open(
    ...["1990", "1991", "2001"].map((year) => founded(`Ada founded Acme in ${year}.`, { label: "old" })),
  );
  await tercet.press("Alt+2", "/");
  await expect(tercet.page.getByRole("searchbox")).toBeFocused();
  await tercet.page.keyboard.type("in 199");
  await tercet.press("Enter");
  await expect(tercet.page.getByText("2 triplets", { exact: true })).toBeVisible();
  await tercet.press("Control+a", "l");
  await expect(tercet.dialog).toBeVisible();
  await tercet.page.keyboard.type("new");
  await tercet.press("Enter");
  await tercet.button("Change them").click();
  const labels = async () => (await storedTriplets(tercet)).map(({ label }) => label);
  await expect.poll(labels).toEqual(["new", "new", "old"]);
  await tercet.press("Control+z");
  await expect.poll(labels).toEqual(["old", "old", "old"]);
});

test("deleting a label shows its uses and offers a merge, and undo restores them", async ({ tercet }) => {
  const names = ["founder", "founder", "founder", "owner"];
  await tercet.open(...names.map((label, index) => ({ ...founded(B, { label }), id: `d${index}` })));
  const labels = async () => (await storedTriplets(tercet)).map(({ label }) => label);
  await tercet.showScreen("Labels");
  await tercet.button("Delete founder").click();
  await expect(tercet.dialog).toContainText("used 3 times");
  await tercet.dialog.getByLabel("Merge it into another").selectOption("owner");
  await tercet.button("Merge").click();
  await expect.poll(labels).toEqual(["owner", "owner", "owner", "owner"]);
  await tercet.press("Control+z");
  await tercet.button("Delete founder").click();
  await tercet.button("Delete").click();
  await expect.poll(labels).toEqual([undefined, undefined, undefined, "owner"]);
  await tercet.press("Control+z");
  await expect.poll(labels).toEqual(names);
});

test("typing in the search box, or with an input method, triggers no shortcut", async ({ tercet }) => {
  await tercet.open(founded("Ada founded Acme, a saxophone maker.", { status: "suggested" }));
  await tercet.page.getByRole("searchbox").pressSequentially("sax");
  await tercet.press("Enter");
  await expect(tercet.page.getByText("1 sentence found")).toBeVisible();
  await tercet.page.dispatchEvent("body", "keydown", { key: "x", code: "KeyX", isComposing: true });
  // Keys take effect in order, so once the flag shows, anything earlier would have too.
  await tercet.press("f");
  await expect(tercet.button("Remove the flag")).toBeVisible();
  await expect(tercet.rows).toHaveText([/suggestedAda founded +Acme/]);
});

test("one key splits a sentence and one joins it, and the triplet survives", async ({ tercet }) => {
  await tercet.open(founded("Ada founded Acme and left"));
  await tercet.press("v", "ArrowRight", "b");
  await expect(tercet.statusBar).toContainText("of 2 sentences");
  await tercet.page.getByRole("navigation", { name: "Queue" }).getByText("Ada founded Acme").click();
  await tercet.press("Shift+J");
  await expect(tercet.sentence).toHaveText("Ada founded Acme and left");
  await expect(tercet.rows.first()).toContainText("acceptedAda founded");
});

test("an attribute is set by its key, and a sentence takes a note", async ({ tercet }) => {
  await tercet.open(founded(B));
  await tercet.showScreen("Labels");
  await tercet.button("New attribute").click();
  await tercet.dialog.getByLabel("Name").fill("negated");
  await tercet.dialog.getByLabel("Hot key").selectOption("q");
  await tercet.button("Save").click();
  await expect(tercet.dialog).toBeHidden();
  await tercet.press("Alt+1", "q");
  await tercet.answer("c", "ask about this");
  await expect(tercet.page.getByText("ask about this")).toBeVisible();
  expect((await storedTriplets(tercet))[0]!.attributes).toEqual({ negated: true });
});

test("a sentence reviewed as having none stays distinct from an unreviewed one", async ({ tercet }) => {
  await tercet.open({ text: B, reviewed: false }, { text: "Bolt hired Ravi.", reviewed: false });
  await tercet.expectSentence(1);
  await tercet.press("Shift+Enter");
  await tercet.expectSentence(2);
  const [first, second] = await tercet.stored();
  expect(first!.triplets!.filter(({ status }) => status !== "rejected")).toEqual([]);
  expect([first!.reviewed, second!.reviewed]).toEqual([true, false]);
});

test("one key steps through the alternatives, which are saved only when accepted", async ({ tercet }) => {
  await tercet.open({
    text: "The engineer Tobias Renwald rebuilt the old pier with granite in 1812.",
    reviewed: false,
  });
  await tercet.expectSentence(1);
  const words = () => tercet.focusedRow.locator("[data-part]").allTextContents();
  const original = await words();
  await tercet.press("o");
  await expect(tercet.focusedRow).toContainText("alternative 1 of");
  const alternative = await words();
  expect(alternative).not.toEqual(original);
  await tercet.press("Shift+O");
  await expect.poll(words).toEqual(original);
  await expect(tercet.statusBar).toContainText("0 triplets accepted");
  await tercet.press("o");
  await expect.poll(words).toEqual(alternative);
  await tercet.press("a", "p");
  await expect(tercet.rows.filter({ hasText: "accepted" }).locator("[data-part]")).toHaveText(alternative);
  await expect(tercet.page.getByRole("list", { name: "Search tree" })).toContainText(
    /Chosen.* visits · prior .* · value/,
  );
});

test("the model completes a triplet from its head", async ({ tercet }) => {
  await tercet.open({ text: B });
  await tercet.press("n", "Enter", "Space");
  await expect(tercet.dialog.getByRole("option").first()).toContainText("Ada · founded · Acme", { timeout: 120_000 });
  await tercet.press("Enter");
  await expect(tercet.rows).toHaveText([/acceptedAda founded +Acme/]);
});

test("twenty sentences are annotated with no mouse event", async ({ tercet }) => {
  await tercet.start();
  const pointerEvents = await tercet.page.evaluateHandle(() => {
    const seen: string[] = [];
    for (const type of ["pointerdown", "pointerup", "pointermove", "mousedown", "mouseup", "wheel"]) {
      window.addEventListener(type, () => seen.push(type), { capture: true });
    }
    return seen;
  });
  await tercet.answer("Control+k", "sample");
  const fixes = [["a"], ["x"], ["s"], ["t", "Shift+ArrowRight"], ["n", "a", "s", "-"]];
  for (let number = 1; number <= 20; number++) {
    await tercet.expectSentence(number);
    await tercet.press(...fixes[number % fixes.length]!, "Escape", "Enter");
  }
  await expect(tercet.statusBar).toContainText(/20 of \d+ sentences reviewed/);
  expect(await pointerEvents.jsonValue()).toEqual([]);
  await tercet.press("Alt+2");
  const table = tercet.page.getByRole("region", { name: "Triplets" });
  for (const word of ["accepted", "rejected", "person"]) await expect(table).toContainText(word);
});

test("an edit shows at once as being saved, and is taken back if saving fails", async ({ tercet }) => {
  test.skip(process.platform !== "linux" || process.env.TERCET_E2E === "electron", "It stops and limits the core.");
  const text = "Ada founded Acme.";
  const triplet = { head: at(text, "Ada"), relation: at(text, "founded"), tail: at(text, "Acme"), status: "suggested" };
  await tercet.open({ text, triplets: [triplet] });
  const { pid } = tercet.host;
  async function swapWithFileSize(bytes: string) {
    execFileSync("prlimit", [`--pid=${pid}`, `--fsize=${bytes}:`]);
    process.kill(pid, "SIGSTOP");
    try {
      await tercet.press("s");
      await expect(tercet.rows).toHaveText([/^savingAcme founded +Ada/]);
      await expect(tercet.statusBar).toContainText("0 triplets accepted");
    } finally {
      process.kill(pid, "SIGCONT");
    }
  }

  await swapWithFileSize("0");
  await expect(tercet.page.getByRole("alert").filter({ hasText: "Not saved" })).toBeVisible();
  await expect(tercet.rows).toHaveText([/^suggestedAda founded +Acme/]);
  await swapWithFileSize("unlimited");
  await expect(tercet.rows).toHaveText([/^acceptedAcme founded +Ada/]);
  await tercet.press("p");
  await expect(tercet.page.getByRole("list", { name: "History" })).toContainText("The head was “Ada”");
});
