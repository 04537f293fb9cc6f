import { expect } from "@playwright/test";
import { inspect } from "./inspect.ts";
import { test } from "./workbench.ts";

test("axe finds nothing serious on any screen, light or dark", async ({ tercet }) => {
  await tercet.start();
  await inspect(tercet, "start");
  await tercet.button(/sample corpus/).click();
  await tercet.expectSentence(1);
  await inspect(tercet, "imported");

  await tercet.answer("l", "owner of");
  await tercet.answer("m", "organisation");
  for (let number = 1; number < 7; number++) {
    await tercet.press("Enter");
    await tercet.expectSentence(number + 1);
  }
  await tercet.press("a");
  await expect(tercet.page.getByText("Imported 5 documents")).toBeHidden();
  await inspect(tercet, "review");

  await tercet.press("p", "n", "a", "s");
  await expect(tercet.page.getByRole("list", { name: "Search tree" })).toBeVisible();
  await inspect(tercet, "new-triplet");
  await tercet.press("Escape", "p");
  await tercet.answer("e", "A new entity");
  await inspect(tercet, "entity-panel");

  for (const [name, key] of Object.entries({
    palette: "Control+k",
    shortcuts: "?",
    filter: "Shift+F",
    export: "Control+e",
  })) {
    await tercet.press(key);
    await expect(tercet.dialog).toBeVisible();
    await inspect(tercet, name);
    await tercet.press("Escape");
    await expect(tercet.dialog).toBeHidden();
  }

  const landmarks = {
    Triplets: "Orsay",
    Graph: "Edges",
    Entities: "Split off",
    Labels: /\d uses?/,
    Documents: "Tarn Islands",
    Training: "In use",
    Team: "Nothing has been merged",
    Examples: "No examples of",
    Rules: "No rules yet",
  };
  for (const [screen, text] of Object.entries(landmarks)) {
    await tercet.showScreen(screen);
    await expect(tercet.page.getByRole("main")).toContainText(text);
    await inspect(tercet, screen.toLowerCase());
  }
});
