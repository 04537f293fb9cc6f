import { expect } from "@playwright/test";
import { at, type JsonDocument, test } from "./workbench.ts";

/** A document whose triplets are given as "head|relation|tail". */
function stating(text: string, triplets: string[], more: object = {}): JsonDocument {
  return {
    text,
    triplets: triplets.map((triplet) => {
      const [head, relation, tail] = triplet.split("|").map((words) => at(text, words));
      return { head: head!, relation, tail: tail!, ...more };
    }),
  };
}

test("the search and the filters narrow the queue and the table", async ({ tercet }) => {
  await tercet.open(
    { ...stating("Ada founded Acme.", ["Ada|founded|Acme"]), metadata: { desk: "business" } },
    stating("Ravi joined Bolt.", ["Ravi|joined|Bolt"], { status: "suggested", confidence: 0.4 }),
    stating("Noor joined Acme.", ["Noor|joined|Acme"], { status: "suggested", confidence: 0.9 }),
  );
  const queue = tercet.page.getByRole("navigation", { name: "Queue" }).getByRole("button");
  await tercet.page.getByRole("searchbox").fill("acme");
  await expect(queue).toHaveText(["Ada founded Acme.", "Noor joined Acme."]);
  await tercet.page.getByRole("searchbox").fill("zebra");
  await tercet.button("Clear the search and filters").click();
  await expect(queue).toHaveCount(3);

  await tercet.button("Filter").click();
  await tercet.dialog.getByLabel("Metadata", { exact: true }).selectOption("desk");
  await tercet.button("Apply").click();
  await expect(queue).toHaveText(["Ada founded Acme."]);
  await tercet.button("Remove: Has desk").click();

  await tercet.press("Alt+2", "Shift+F");
  await tercet.dialog.getByLabel("suggested").check();
  await tercet.dialog.getByLabel("rejected").check();
  await tercet.dialog.getByLabel("Confidence from").fill("50");
  await tercet.button("Apply").click();
  await expect(tercet.page.getByRole("region", { name: "Triplets" }).getByRole("listitem")).toHaveText([/Noor/]);
  await tercet.press("a");
  await expect(tercet.page.getByText("No triplet passes the filter")).toBeVisible();
  await expect(tercet.statusBar).toContainText("2 triplets accepted");
});

test("a filter takes an attribute's value", async ({ tercet }) => {
  await tercet.open(
    stating("Ada founded Acme.", ["Ada|founded|Acme"], { attributes: { since: "1990" } }),
    stating("Ravi joined Bolt.", ["Ravi|joined|Bolt"], { attributes: { since: "2020" } }),
  );
  await tercet.press("Shift+F");
  await tercet.dialog.getByLabel("Attribute", { exact: true }).selectOption("since");
  await tercet.dialog.getByRole("combobox", { name: "Attribute value" }).fill("2020");
  await tercet.button("Apply").click();
  await expect(tercet.page.getByRole("navigation", { name: "Queue" }).getByRole("button")).toHaveText([/Ravi/]);
});

test("a long document is read beside the queue, and both follow the cursor", async ({ tercet }) => {
  await tercet.open({
    text: Array.from({ length: 2000 }, (_, index) => `Ada founded Acme ${index + 1} times.`).join(" "),
  });
  const reading = tercet.page.getByRole("region", { name: "The document" });
  await tercet.answer("Shift+G", "1500");
  await expect(reading.locator("[aria-current=true]")).toHaveText("Ada founded Acme 1500 times.");
  await expect(reading.locator("[aria-current=true]")).toBeInViewport();
  await reading.getByText("Acme 1499 times").click();
  await tercet.press(...Array.from({ length: 90 }, () => "ArrowRight"));
  await tercet.expectSentence(1589);
  expect(await reading.getByRole("listitem").count()).toBeLessThan(50);
});

test("a decision is repeated wherever its words occur, after a preview", async ({ tercet }) => {
  const texts = ["Ada founded Acme.", "In 1990 Ada founded Acme.", "Ravi founded Acme."];
  await tercet.open(
    ...texts.map((text) => stating(text, [`${/Ada|Ravi/.exec(text)![0]}|founded|Acme`], { status: "suggested" })),
  );
  await tercet.press("x", "Shift+A");
  await expect(tercet.dialog).toContainText("Change 1 triplet?");
  await expect(tercet.dialog).toContainText("In 1990");
  await tercet.button("Change them").click();
  const statuses = async () => (await tercet.stored()).map(({ triplets }) => triplets![0]!.status);
  await expect.poll(statuses).toEqual(["rejected", "rejected", "suggested"]);
});

test("name variants and a pronoun become one node, whose edges lead to their sentences", async ({ tercet }) => {
  const text = "Ines Prado founded Bolt. Ms Prado owns Acme. She visited Peru.";
  await tercet.open(stating(text, ["Ines Prado|founded|Bolt", "Ms Prado|owns|Acme", "She|visited|Peru"]));
  await tercet.answer("Shift+E", "Prado");
  await tercet.press("ArrowRight", "ArrowRight", "h");
  await tercet.answer("e", "Ines");
  await expect(tercet.mentions.first()).toHaveText("She Ines Prado");

  await tercet.showScreen("Entities");
  await expect(tercet.page.getByRole("heading", { name: "3 mentions" })).toBeVisible();
  await tercet.button("Split off").last().click();
  await expect(tercet.page.getByRole("heading", { name: "2 mentions" })).toBeVisible();
  await tercet.press("Control+z");
  await expect(tercet.page.getByRole("heading", { name: "3 mentions" })).toBeVisible();

  await tercet.showScreen("Graph");
  await expect(tercet.page.getByRole("region", { name: "Nodes" }).getByRole("button").first()).toHaveText(
    "Ines Prado3",
  );
  await tercet.button(/Ines Prado owns Acme/).click();
  await tercet.button("Ms Prado owns Acme.").click();
  await tercet.expectSentence(2);
});

test("a term list suggests mentions and filters the queue", async ({ tercet }) => {
  await tercet.open({ text: "It rained. The ship left Port Selwick." });
  await tercet.showScreen("Entities");
  await tercet.button(/Term list/).click();
  await tercet.dialog.getByRole("textbox", { name: "Terms" }).fill("Port Selwick, PLACE, P17");
  await tercet.button("Save").click();
  await expect(tercet.dialog).toBeHidden();
  await tercet.press("Shift+F");
  await tercet.dialog.getByLabel("A term of the term list").check();
  await tercet.button("Apply").click();
  await expect(tercet.mentions).toHaveText(["Port SelwickPLACEsuggested"]);
  await tercet.press(".", "a");
  await expect(tercet.mentions).toHaveText(["Port SelwickPLACE"]);
  await expect(tercet.mentions.getByLabel("Entity")).toBeVisible();
});

test("a document is purged only once that is confirmed", async ({ tercet }) => {
  await tercet.open({ id: "private", text: "Ada founded Acme." }, { id: "public", text: "Bolt hired Ravi." });
  await tercet.showScreen("Documents");
  await tercet.button("Purge private").click();
  await expect(tercet.button("Purge for good")).toBeDisabled();
  await tercet.dialog.getByRole("checkbox").check();
  await tercet.button("Purge for good").click();
  await expect(tercet.page.getByRole("region", { name: "Documents" }).getByRole("listitem")).toHaveText([/public/]);
  await tercet.showScreen("Review");
  await expect(tercet.sentence).toHaveText("Bolt hired Ravi.");
});
