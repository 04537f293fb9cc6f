import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { inspect } from "./inspect.ts";
import { at, test } from "./workbench.ts";

test("annotations are previewed in a choice of units, imported, and what was left out is reported", async ({
  tercet,
}) => {
  const entities = [
    { id: 901, label: "PER", start_offset: 4, end_offset: 7 },
    { id: 17, label: "ORG", start_offset: 16, end_offset: 20 },
  ];
  const lines = [
    { text: "👩‍🔬 Ada founded Acme.", entities, relations: [{ from_id: 901, to_id: 17, type: "founder of" }] },
    { text: "So, Eve founded Bolt.", entities, relations: [{ from_id: 901, to_id: 5, type: "founder of" }] },
  ];
  const file = join(tercet.home, "admin.jsonl");
  await writeFile(file, lines.map((line) => JSON.stringify(line)).join("\n"));
  await tercet.start();
  await tercet.host.chooseFiles([file], () => tercet.button(/choose files/).click());
  await expect(tercet.dialog.getByLabel("Format")).toContainText("Detected: doccano");
  await tercet.dialog.getByLabel("Offsets count").selectOption("Code points");
  await expect(tercet.dialog.locator("[data-part=head]")).toHaveText("Ada");
  await inspect(tercet, "import-preview");
  await tercet.dialog.getByRole("button", { name: "Import" }).click();

  await expect(tercet.rows.first()).toContainText("founder of");
  await tercet.button(/left out or repaired/).click();
  await expect(tercet.dialog).toContainText("admin.jsonl, line 2: relations[0] names the entity 5");
  await inspect(tercet, "import-report");
});

test("a folder with a table is imported from the column that is chosen", async ({ tercet }) => {
  const folder = join(tercet.home, "Clinic");
  await mkdir(folder);
  await writeFile(
    join(folder, "visits.csv"),
    "patient;summary;remarks\nP1;Ada saw Bo.;It took a long time to get there.",
  );
  await tercet.open({ text: "Hi." });
  await tercet.showScreen("Documents");
  await tercet.host.chooseFiles([folder], () => tercet.button(/Import a folder/).click());
  await tercet.dialog.getByLabel("Text column").selectOption("summary");
  await tercet.dialog.getByLabel("Sentences arrive").selectOption("Reviewed");
  await expect(tercet.dialog.getByRole("region", { name: "Samples" })).toHaveText("Ada saw Bo.");
  await inspect(tercet, "import-table");
  await tercet.dialog.getByRole("button", { name: "Import" }).click();
  await expect(tercet.sentence).toHaveText("Ada saw Bo.");
  expect((await tercet.stored())[1]).toMatchObject({ id: "visits.csv:1", reviewed: true, metadata: { patient: "P1" } });
});

test("an export says what its format cannot hold, and is split by patient", async ({ tercet }) => {
  test.skip(process.env.TERCET_E2E === "electron", "Only a browser saves a folder as an archive.");
  const documents = Array.from({ length: 20 }, (_, n) => {
    const text = `Ada saw Bo ${n} times. No pain.`;
    return {
      text,
      metadata: { patient: `P${n % 10}` },
      triplets: [{ head: at(text, "Ada", "PER"), relation: at(text, "saw"), tail: at(text, "Bo") }],
    };
  });
  await tercet.open(...documents);
  await tercet.button("Export").click();
  await tercet.dialog.getByLabel("Format").selectOption("SpERT");
  await tercet.dialog.getByLabel("Split into").check();
  await tercet.dialog.getByLabel("Keep together").selectOption("patient");
  await tercet.dialog.getByLabel("Drop from dev").check();
  await expect(tercet.dialog.getByRole("status")).toContainText("dev: 2 documents, 2 sentences, 2 triplets");
  await expect(tercet.dialog.getByRole("row", { name: /relation phrase is written as one/ })).toContainText("20");
  await inspect(tercet, "export-split");

  const file = join(tercet.home, "out.zip");
  await tercet.host.saveAs(file, () => tercet.dialog.getByRole("button", { name: "Export" }).click());
  const files = unzipSync(await readFile(file));
  expect(Object.keys(files)).toEqual(["train", "dev", "test", "types"].map((name) => `Project-spert/${name}.json`));
  expect(JSON.parse(strFromU8(files["Project-spert/train.json"]!))).toHaveLength(32);
});
