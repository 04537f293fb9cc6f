import { mkdir, mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readExtractorHeader } from "../extraction/extractor-file.ts";
import { MINILM } from "../models/catalog.ts";
import { defaultModelsDir, ensureModel } from "../models/download.ts";
import { addEncoder } from "../models/own-encoder.ts";
import { paths } from "../paths.ts";
import { labelledTexts, spanIn, testModels } from "./test-models.ts";

const { models } = testModels();
const folder = await mkdtempDisposable(join(tmpdir(), "tercet-labels-"));
afterAll(async () => {
  models.close();
  await folder.remove();
});

// The name "R7" says nothing, so only corrections can teach it.
const labelSet = { labels: [{ name: "R7" }, { name: "place of birth" }], types: [] };
const PEOPLE = ["Ana", "Bruno", "Carla", "Dmitri", "Esi", "Femi", "Gita", "Hans", "Iris", "Jorge", "Kira", "Luis"];
const THINGS = ["fence", "boat", "gate", "shed", "bench", "door", "wall"];

function sentence(index, verb = "painted") {
  const [person, thing] = [PEOPLE[index % PEOPLE.length], THINGS[index % THINGS.length]];
  const text = `${person} ${verb} the ${thing} on day ${index}.`;
  const triplet = { head: spanIn(text, thing), tail: spanIn(text, person), label: "R7" };
  return {
    text,
    group: text,
    complete: true,
    accepted: verb === "painted" ? [triplet] : [],
    rejected: [],
    mentions: [],
    triplet,
  };
}
const range = (count, make = sentence) => Array.from({ length: count }, (_, index) => make(index));

let versions = 0;
async function retrain(sentences, options = {}) {
  const out = join(folder.path, `v${++versions}`);
  const request = { current: paths.starters.labelled, out, labelSet, sentences, thorough: false, ...options };
  return { out, ...(await models.run("retrainLabelled", request)) };
}
const extract = async (extractor, text, labels = labelSet) =>
  (await models.run("extractLabelled", { extractor, labelSet: labels, sentences: [{ text }] }))[0];
const chosen = async (extractor, text) => labelledTexts(text, await extract(extractor, text));

const PAINTED = "Milos painted the ceiling on Friday.";
const BORN = "Omar was born in Tunis.";
const mixed = (count) => range(count, (index) => sentence(index, index % 3 === 2 ? "photographed" : "painted"));

test("corrections teach a label, reviewed sentences teach its limits, and a label without data stays as it was", async () => {
  expect(await chosen(paths.starters.labelled, PAINTED)).not.toContain("ceiling|R7|Milos");
  const { out, outcome } = await retrain(mixed(36));
  expect(outcome).toBe("unmeasured");
  expect(await chosen(out, PAINTED)).toEqual(["ceiling|R7|Milos"]);
  expect(await chosen(out, "Milos photographed the ceiling on Friday.")).toEqual([]);
  const [[before], [after]] = [await extract(paths.starters.labelled, BORN), await extract(out, BORN)];
  expect(after).toMatchObject({ label: "place of birth", head: before.head, tail: before.tail, chosen: true });
  expect(after.confidence).toBeCloseTo(before.confidence, 3);
  expect(await readExtractorHeader(out)).toMatchObject({ kind: "labelled", labelSet });
});

test("what an unreviewed sentence leaves undecided is not learned as wrong", async () => {
  const partial = range(24, (index) => {
    const [first, second] = [PEOPLE[index % 12], PEOPLE[(index + 5) % 12]];
    const text = `${first} was born in Oslo, and ${second} was born in Lima in ${1950 + index}.`;
    const accepted = [{ head: spanIn(text, first), tail: spanIn(text, "Oslo"), label: "place of birth" }];
    return { text, group: text, complete: false, accepted, rejected: [], mentions: [] };
  });
  const text = "Omar was born in Tunis, and Lea was born in Graz in 1980.";
  expect(await chosen((await retrain(partial)).out, text)).toEqual([
    "Lea|place of birth|Graz",
    "Omar|place of birth|Tunis",
  ]);
  const reviewed = await retrain(partial.map((each) => ({ ...each, complete: true })));
  expect(await chosen(reviewed.out, text)).not.toContain("Lea|place of birth|Graz");
});

test("rejections alone silence a suggestion", async () => {
  const rejections = range(20, (index) => {
    const text = `${PEOPLE[index % 12]} was born in ${["Oslo", "Lima", "Accra"][index % 3]} in ${1950 + index}.`;
    const rejected = [
      { head: [0, text.indexOf(" ")], tail: spanIn(text, text.split(" ")[4]), label: "place of birth" },
    ];
    return { text, group: text, complete: false, accepted: [], rejected, mentions: [] };
  });
  const text = "Omar was born in Tunis in 1980.";
  expect(await chosen(paths.starters.labelled, text)).toContain("Omar|place of birth|Tunis");
  expect(await chosen((await retrain(rejections)).out, text)).not.toContain("Omar|place of birth|Tunis");
});

test("with enough sentences a fifth is held out, and the scores decide", async () => {
  const { outcome, scores, heldOutSentences } = await retrain(mixed(170));
  expect(heldOutSentences).toBeGreaterThanOrEqual(30);
  expect(outcome).toBe("promoted");
  expect(scores.after.f1).toBeGreaterThan(Math.max(0.9, scores.before.f1));
});

test("thorough retraining learns too", async () => {
  expect(
    await chosen((await retrain(mixed(12), { thorough: true })).out, "Hans painted the gate on day 30."),
  ).toContain("gate|R7|Hans");
});

test("an extractor that has not seen a sentence exposes its wrong label", async () => {
  const sentences = range(45);
  sentences[7] = { ...sentences[7], accepted: [] };
  const predictions = await models.run("crossPredict", { labelSet, sentences });
  expect(predictions.map((each) => each.sentence)).toEqual([...sentences.keys()]);
  expect(predictions[7].triplets[0]).toMatchObject({ ...sentences[7].triplet, chosen: true });
});

test("a project can train on another BERT encoder", async () => {
  const encoder = await addEncoder(
    defaultModelsDir(),
    await ensureModel(MINILM, { modelsDir: defaultModelsDir(), fetch }),
  );
  const { out } = await retrain(mixed(60), { encoder });
  expect((await readExtractorHeader(out)).encoder.repository).toMatch(/^own\/.*MiniLM/);
  expect(await chosen(out, "Milos painted the bench on day 99.")).toEqual(["bench|R7|Milos"]);
  expect(await chosen(out, BORN)).toEqual(["Omar|place of birth|Tunis"]);
});

test("a folder that is no encoder is refused with the cause", async () => {
  const empty = join(folder.path, "empty");
  await mkdir(empty);
  await expect(addEncoder(folder.path, empty)).rejects.toThrow(/empty as an encoder: it has no config\.json/);
  for (const name of ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]) {
    await writeFile(join(empty, name), '{"model_type":"llama"}');
  }
  await expect(addEncoder(folder.path, empty)).rejects.toThrow(/not that of a BERT/);
});
