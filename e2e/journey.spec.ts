import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { readJsonl, test } from "./workbench.ts";

const TEXT = [
  "Marta Quillon founded the company.",
  "The storm destroyed the harbour.",
  "Tobias Renwald rebuilt the pier with granite.",
  "The islands export salt.",
  "Nadia Ferrow scored the goal.",
].join(" ");

test("import, suggest, correct, retrain, export and reopen", async ({ tercet }) => {
  await test.step("import a file and get suggestions", async () => {
    const file = join(tercet.home, "harbour news.txt");
    await writeFile(file, TEXT);
    await tercet.start();
    await tercet.host.chooseFiles([file], () => tercet.button(/choose files/).click());
    await tercet.dialog.getByRole("button", { name: "Import" }).click();
    await tercet.expectSentence(1);
    await expect(tercet.focusedRow).toContainText("suggested");
    await expect(tercet.sentence.locator("[data-part=head]")).toHaveText("Marta Quillon");
  });

  await test.step("fix a span", async () => {
    await tercet.dragOver("Quillon");
    await tercet.button("Head").click();
    await expect(tercet.focusedRow).toContainText("acceptedQuillon founded");
    await tercet.button("Accept all and next").click();
    await tercet.expectSentence(2);
  });

  await test.step("reject one, and add a triplet", async () => {
    await tercet.rows.first().getByRole("button", { name: "Reject", exact: true }).click();
    await expect(tercet.rows.first()).toContainText("rejected");
    await tercet.button("Accept all and next").click();
    await tercet.expectSentence(3);
    await tercet.button("New").click();
    for (const words of ["the pier", "granite", "with"]) await tercet.dragOver(words);
    await expect(tercet.focusedRow).toContainText("acceptedthe pier with granite");
    await tercet.button("Accept all and next").click();
    await tercet.expectSentence(4);
  });

  await test.step("retrain, which leaves the sentence on show alone and suggests the next", async () => {
    const before = await tercet.rows.allTextContents();
    await tercet.button("Retrain").click();
    await expect(tercet.statusBar.getByRole("progressbar", { name: "Retraining" })).toBeVisible();
    await expect(tercet.page.getByText("Now suggesting with v1")).toBeVisible({ timeout: 240_000 });
    await tercet.page.getByRole("tab", { name: "Why" }).click();
    await expect(tercet.rows).toHaveText(before);
    await expect(tercet.page.getByText("Origin:")).toContainText("extractor starter");
    await tercet.press("ArrowRight");
    await tercet.expectSentence(5);
    await expect(tercet.page.getByText("Origin:")).toContainText("extractor v1");
  });

  await test.step("export the accepted triplets", async () => {
    const file = join(tercet.home, "out.jsonl");
    await tercet.button("Export").click();
    await tercet.host.saveAs(file, () => tercet.dialog.getByRole("button", { name: "Export" }).click());
    const [document] = await readJsonl(file);
    expect(document!.text).toBe(TEXT);
    expect(new Set(document!.triplets!.map(({ status }) => status))).toEqual(new Set(["accepted"]));
    expect(document!.triplets![0]!.head).toMatchObject({ text: "Quillon", spans: [[6, 13]] });
    expect(document!.triplets!.find(({ tail }) => tail.text === "granite")).toMatchObject({ origin: "person" });
  });

  await test.step("find it all again after a crash", async () => {
    await tercet.stop("SIGKILL");
    await tercet.start();
    await tercet.button(/^harbour news/).click();
    await expect(tercet.statusBar).toContainText("3 of 5 sentences reviewed");
    await expect(tercet.statusBar).toContainText("Extractor: v1");
    await tercet.page.getByRole("navigation", { name: "Queue" }).getByText("The storm").click();
    await expect(tercet.rows.first()).toContainText("rejected");
    await tercet.button(/^Undo/).click();
    await expect(tercet.statusBar).toContainText("2 of 5 sentences reviewed");
  });
});

test("pasted text gets suggestions in three actions, and markup in it stays text", async ({ tercet }) => {
  await tercet.start();
  await tercet.button(/Paste text/).click();
  await tercet.page.keyboard.insertText("Clara Voss started the company <b>Lumenkelp</b>.");
  await tercet.dialog.getByRole("button", { name: "Import" }).click();
  await expect(tercet.rows.first()).toContainText("Clara Voss", { timeout: 120_000 });
  await expect(tercet.sentence).toHaveText("Clara Voss started the company <b>Lumenkelp</b>.");
});

test("dropped files are imported, and one that cannot be read is named", async ({ tercet }) => {
  await tercet.start();
  const drop = async (name: string, content: string) => {
    const dataTransfer = await tercet.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.content], file.name));
        return transfer;
      },
      { name, content },
    );
    await tercet.page.dispatchEvent("body", "dragenter", { dataTransfer });
    await tercet.page.getByText("Drop to import").dispatchEvent("drop", { dataTransfer });
    await expect(tercet.dialog.getByRole("status")).toHaveAttribute("aria-busy", "false");
  };
  await drop("broken.jsonl", '{"text":"Fine."}\n{"text":');
  await expect(tercet.page.getByRole("alert")).toContainText(/broken\.jsonl.*line 2/);
  await expect(tercet.dialog.getByRole("button", { name: "Import" })).toBeDisabled();
  await tercet.press("Escape");
  await drop('Заметки "1".txt', "The islands export salt.");
  await tercet.press("Enter");
  await expect(tercet.page.getByRole("navigation", { name: "Queue" })).toContainText('Заметки "1".txt');
  await expect(tercet.sentence).toHaveText("The islands export salt.");
  await tercet.expectSentence(1);
  await drop("more.txt", "The ferry left at noon.");
  await tercet.press("Enter");
  await expect(tercet.sentence).toHaveText("The ferry left at noon.");
});

test("retraining can be cancelled", async ({ tercet }) => {
  await tercet.start();
  await tercet.button(/sample corpus/).click();
  await tercet.expectSentence(1);
  await tercet.press("Enter", "Control+Enter");
  await tercet.button("Cancel: Retraining").click();
  await expect(tercet.page.getByText("Retraining was cancelled")).toBeVisible();
  await expect(tercet.button("Retrain")).toBeEnabled();
  await expect(tercet.statusBar).toContainText("Extractor: starter");
});

test("without a model the window says why, and importing, annotating by hand and exporting go on", async ({
  tercet,
}) => {
  const notAFolder = join(tercet.home, "models");
  await writeFile(notAFolder, "");
  await tercet.start(undefined, { TERCET_MODELS: notAFolder });
  await tercet.button(/sample corpus/).click();
  await expect(tercet.page.getByRole("alert")).toContainText("Could not download");
  await expect(tercet.button("Try again")).toBeVisible();
  await tercet.press("n", "Enter", "ArrowRight", "ArrowRight", "Enter", "Enter", "Enter");
  await expect(tercet.statusBar).toContainText("1 triplet accepted");
  await tercet.expectSentence(2);
  const file = join(tercet.home, "out.jsonl");
  await tercet.button("Export").click();
  await tercet.host.saveAs(file, () => tercet.dialog.getByRole("button", { name: "Export" }).click());
  expect((await readJsonl(file)).flatMap(({ triplets = [] }) => triplets)).toMatchObject([{ origin: "person" }]);
});

test("an edit that cannot be saved is not shown as made, and can be made again later", async ({ tercet }) => {
  test.skip(process.platform !== "linux", "Linux's prlimit stands in for a full disk.");
  await tercet.open({ text: "Ada founded Acme. Bolt hired Ravi.", reviewed: false });
  await tercet.expectSentence(1);
  const limitFileSize = (bytes: string) => execFileSync("prlimit", [`--pid=${tercet.host.pid}`, `--fsize=${bytes}:`]);
  limitFileSize("0");
  await tercet.press("Enter");
  await expect(tercet.page.getByRole("alert").filter({ hasText: "That did not work" })).toContainText("Not saved");
  await tercet.expectSentence(1);
  await expect(tercet.statusBar).toContainText("0 of 2 sentences reviewed");
  limitFileSize("unlimited");
  await tercet.press("Enter");
  await expect(tercet.statusBar).toContainText("1 of 2 sentences reviewed");
});

test("a window that has lost its server says so", async ({ tercet }) => {
  test.skip(process.env.TERCET_E2E === "electron", "Electron's window ends with its core.");
  await tercet.start();
  await tercet.stop();
  await expect(tercet.page.getByRole("alert")).toContainText("not connected");
  await expect(tercet.button("Reconnect")).toBeVisible();
});
