import { expect } from "@playwright/test";
import { inspect } from "./inspect.ts";
import { test } from "./workbench.ts";

const TEXT = "Acme收购了青松公司。王老师在杭州工作。2010年，他写了一本书。";

test("Chinese text is pointed to the multilingual encoder, and is reviewed word by word", async ({ tercet }) => {
  await tercet.open({ text: TEXT, reviewed: false });
  const { page } = tercet;
  await tercet.expectSentence(1);
  await expect(page.getByRole("note")).toContainText("knows English only");
  await inspect(tercet, "language-note");

  await tercet.button("Use the multilingual encoder").click();
  await expect(tercet.statusBar).toContainText("starter, multilingual");
  await expect(tercet.rows.first()).toContainText("Acme 收购了 青松公司", { timeout: 120_000 });
  await expect(page.getByRole("note")).toBeHidden();
  await inspect(tercet, "chinese-review");
  await tercet.press("Enter");

  await tercet.expectSentence(2);
  const selected = tercet.sentence.locator("[data-selected]");
  await tercet.dragOver("在");
  await expect(selected).toHaveText(["在"]);
  await tercet.press("ArrowRight");
  await expect(selected).toHaveText(["杭州"]);

  await tercet.showScreen("Training");
  await inspect(tercet, "encoder-choice");
  await page.getByRole("radiogroup", { name: "Encoder" }).getByText("English").click();
  await expect(tercet.statusBar).not.toContainText("multilingual");
  expect((await tercet.stored())[0]!.triplets).toContainEqual(
    expect.objectContaining({ status: "accepted", relation: expect.objectContaining({ text: "收购了" }) }),
  );
});
