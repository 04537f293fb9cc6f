import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { goldDocument, goldDocuments, LABEL_LIST } from "../api/test-labels.ts";
import { jsonl, records, shell } from "./test-shell.ts";

function shellWithLabels() {
  const made = shell();
  writeFileSync(join(made.cwd, "labels.txt"), LABEL_LIST);
  return made;
}

test("a file of labels is enough to extract with, and to classify given pairs", async () => {
  const { tercet } = shellWithLabels();
  const text = "Noor Haddad works for Calder Bank.";
  const { out } = await tercet("extract --lines --labels labels.txt --format carb", text);
  expect(out.trim().split("\t").slice(2)).toEqual(["employer", "Noor Haddad", "Calder Bank"]);

  const pair = { id: 7, text, head: "Calder Bank", tail: { spans: [[0, 11]] } };
  const classified = JSON.parse((await tercet("classify --labels labels.txt", JSON.stringify(pair))).out);
  expect(classified).toMatchObject({ ...pair, predicted: { label: "employer", swapped: true } });
  expect((await tercet("classify", JSON.stringify(pair))).error).toContain("This needs labels.");
});

test("a project's labels are scored and trained, and its version works without it", async () => {
  const { tercet } = shellWithLabels();
  const { text } = goldDocument(15);
  await tercet("import p -", jsonl(...goldDocuments(0, 12)));
  expect((await tercet("labels p labels.txt")).out).toBe("Added 0 labels. The project has 3.\n");
  const scored = JSON.parse((await tercet("evaluate p")).out);
  expect(scored).toMatchObject({ extractor: "starter", kind: "labelled", heldOutSentences: 12, accepted: 12 });
  expect(scored.labels.map(({ accepted }: { accepted: number }) => accepted)).toEqual([4, 4, 4]);

  expect(JSON.parse((await tercet("train p")).out)).toMatchObject({ id: "v1", kind: "labelled", current: "v1" });
  await tercet("export-extractor p --out ours.safetensors");
  expect((await tercet("export-extractor p v1 --out ours.safetensors")).error).toContain("exists already");
  const [own, exported] = await Promise.all([
    tercet("extract --project p", text),
    tercet("extract --extractor ours.safetensors", text),
  ]);
  expect(records(own.out)[0]!.triplets).toMatchObject([{ label: "employer", extractor: "v1" }]);
  expect(exported.out).toBe(own.out.replace('"v1"', '"ours"'));

  expect(JSON.parse((await tercet("configure p --suggestions open --automatic off")).out)).toEqual({
    suggestions: "open",
    automatic: false,
    multilingual: false,
    encoder: null,
  });
  await tercet("restore p v1");
  expect(JSON.parse((await tercet("status p --json")).out)).toMatchObject({ suggestions: "labelled", extractor: "v1" });
  expect((await tercet("configure p --encoder .")).error).toContain("it has no config.json");
});
