import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { DEFAULT_PLAYS } from "../../shared/extraction.ts";
import { paths } from "../paths.ts";
import { chosenTexts, testModels } from "./test-models.ts";

const { models } = testModels();
const folder = await mkdtemp(join(tmpdir(), "tercet-retraining-"));
afterAll(async () => {
  models.close();
  await rm(folder, { recursive: true });
});

let runs = 0;
async function retrain(sentences, { current = paths.starters.open, thorough = false, ...options } = {}) {
  const out = join(folder, `${++runs}.safetensors`);
  return {
    out,
    ...(await models.run("retrain", { starter: paths.starters.open, current, out, sentences, thorough }, options)),
  };
}

async function suggestions(extractor, sentences) {
  const found = await models.run("extract", { extractor, sentences, plays: DEFAULT_PLAYS });
  return sentences.map(({ text }, index) => chosenTexts(text, found[index]));
}

/** The convention to learn: a preposition belongs to the tail. The starter puts it in the relation. */
function corrected(heads, verbs, tails) {
  return heads.split(",").flatMap((head, row) =>
    verbs.split(",").map((phrase, column) => {
      const [verb, preposition] = phrase.split(" ");
      const tail = `${preposition} ${tails.split(",").at((row + column) % tails.split(",").length)}`;
      const text = `${head} ${verb} ${tail}.`;
      const relation = [head.length + 1, head.length + 1 + verb.length];
      const accepted = [{ head: [0, head.length], relation, tail: [relation[1] + 1, text.length - 1] }];
      return { text, group: "notes", complete: true, accepted, rejected: [], expected: [`${head}|${verb}|${tail}`] };
    }),
  );
}
const undecided = (sentences) => sentences.map((sentence) => ({ ...sentence, complete: false, accepted: [] }));

const HEADS =
  "Anya,The old ferry,Boris Klein,Our cousins,The orchestra,Dana,A young doctor,The twins,Emil,The delegation";
const VERBS =
  "sailed to,arrived in,came from,stayed in,drove through,waited at,walked into,escaped from,settled near,rushed to";
const taught = corrected(HEADS, VERBS, "Genoa,the harbour,Tallinn,a small village,Porto,the valley,Riga");
const few = taught.filter((_, index) => index % 9 === 0);
const others = corrected(
  "Felix,The mechanic,Gita Rao,Several tourists",
  "cycled to,slept in,fled from",
  "Bergen,the station,Quito",
);

/** The guard against forgetting rests on the project's unreviewed sentences. */
const unlike = [
  "The frost killed the vines, and the growers lost their harvest.",
  "Although the bank raised its rates, borrowers wanted more loans.",
  "Noise disturbs sleep, but earplugs block most sounds.",
  "The editor, a former diplomat, wrote two novels while her brother ran the press.",
].map((text) => ({ text, group: "notes", rejected: [] }));

async function shareRight(extractor) {
  const found = await suggestions(extractor, others);
  return others.filter(({ expected }, index) => String(found[index]) === String(expected)).length / others.length;
}

test("a convention corrected in a dozen sentences comes out right in others, and the rest is not forgotten", async () => {
  expect(await shareRight(paths.starters.open)).toBeLessThan(0.2);
  const fractions = [];
  const report = await retrain([...few, ...undecided([...others, ...unlike])], {
    onProgress: ({ fraction }) => fractions.push(fraction),
  });
  expect(report).toMatchObject({ outcome: "unmeasured", trainedSentences: few.length, heldOutSentences: 0 });
  expect(await shareRight(report.out)).toBeGreaterThan(0.9);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(await suggestions(report.out, [{ text: "Smoking causes cancer, and stress raises blood pressure." }])).toEqual(
    [["Smoking|causes|cancer", "stress|raises|blood pressure"]],
  );
});

test("accepted triplets teach in sentences that are not reviewed, and so does thorough training", async () => {
  const accepted = await retrain(few.map((sentence) => ({ ...sentence, complete: false })));
  const thorough = await retrain(few, { thorough: true });
  expect(await shareRight(accepted.out)).toBeGreaterThan(0.9);
  expect(await shareRight(thorough.out)).toBeGreaterThan(0.9);
});

test("rejections alone teach", async () => {
  const first = async (extractor, sentences) =>
    (await models.run("extract", { extractor, sentences, plays: DEFAULT_PLAYS })).map(([best]) => best);
  const wrong = await first(paths.starters.open, few);
  const { out } = await retrain(undecided(few).map((sentence, index) => ({ ...sentence, rejected: [wrong[index]] })));
  const [before, after] = [await suggestions(paths.starters.open, others), await suggestions(out, others)];
  expect(after.filter((triplets, index) => triplets.includes(before[index][0])).length).toBeLessThan(others.length / 2);
});

test("with enough sentences a run is measured, on sentences that neither side has trained on", async () => {
  const many = [...taught, ...corrected(HEADS, VERBS, "Dakar,the airport,Split,an island,Lyon,the border")];
  const memorised = await retrain(taught);
  const report = await retrain(many, { current: memorised.out });
  expect([memorised.outcome, report.outcome]).toEqual(["unmeasured", "promoted"]);
  expect(report.trainedSentences + report.heldOutSentences).toBe(many.length);
  expect(report.scores.before.f1).toBeLessThan(0.9);
  expect(report.scores.after.f1).toBeGreaterThan(0.97);
});

test("a cancelled run writes nothing, and without decisions there is no run", async () => {
  const controller = new AbortController();
  await expect(
    retrain(taught, { signal: controller.signal, onProgress: () => controller.abort() }),
  ).rejects.toMatchObject({ code: "cancelled" });
  expect(existsSync(join(folder, `${runs}.safetensors`))).toBe(false);
  await expect(retrain(undecided(taught))).rejects.toMatchObject({ code: "nothing-to-train" });
});
