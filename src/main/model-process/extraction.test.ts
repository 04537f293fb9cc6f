import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { DEFAULT_PLAYS } from "../../shared/extraction.ts";
import { readExtractor, writeExtractor } from "../extraction/extractor-file.ts";
import { paths } from "../paths.ts";
import { chosenTexts, testModels } from "./test-models.ts";

const { models, channels } = testModels();
afterAll(() => models.close());
const extract = (sentences, { plays = DEFAULT_PLAYS, extractor = paths.starters.open } = {}) =>
  models.run("extract", { extractor, plays, sentences: sentences.map((each) => (each.text ? each : { text: each })) });
const tripletsOf = async (text, options) => chosenTexts(text, (await extract([text], options))[0]);

test.each([
  ["Ada founded Acme.", ["Ada|founded|Acme"]],
  ["👩‍🔬 Ada founded Acme.", ["Ada|founded|Acme"]],
  ["- Noor was born in Lagos.", [expect.stringMatching(/^Noor\|was born(\|in | in\|)Lagos$/)]],
  ["Ravi never worked for Bolt.", ["Ravi|never worked for|Bolt"]],
  ["I threw away my old kettle.", ["I|threw away|my old kettle"]],
  ["Lena designed and built the bridge.", ["Lena|built|the bridge", "Lena|designed|the bridge"]],
  ["Bolt founder Ines Prado has resigned.", ["Ines Prado|has resigned|", "Ines Prado||Bolt founder"]],
  ["Table 3", []],
  ["***", []],
  ["", []],
])("%j gives %j", async (text, expected) => {
  expect(await tripletsOf(text)).toEqual(expected);
});

test("a list gives a triplet for each item", async () => {
  const tails = (await tripletsOf("Mina and Theo visited Peru, Chile and Bolivia.")).map(
    (triplet) => triplet.split("|")[2],
  );
  expect(new Set(tails)).toEqual(new Set(["Peru", "Chile", "Bolivia"]));
});

test("letter case does not change the triplet", async () => {
  const [ordinary, upper, lower] = await extract([
    "Acme acquired Bolt last year.",
    "ACME ACQUIRED BOLT LAST YEAR.",
    "acme acquired bolt last year.",
  ]);
  const { head, relation, tail } = ordinary[0];
  expect([upper[0], lower[0]]).toMatchObject([
    { head, relation, tail },
    { head, relation, tail },
  ]);
});

test("offsets tell repeated names apart", async () => {
  const [found] = await extract(["Ada left Acme, then Ada founded Bolt."]);
  expect(found.find(({ relation }) => relation?.[0] === 24)).toMatchObject({
    head: [20, 23],
    tail: [32, 36],
    chosen: true,
  });
});

test("a sentence of 600 words gives triplets from its end too, and none twice", async () => {
  const clauses = Array.from({ length: 85 }, (_, index) => `the crew loaded ${index + 2} crates, and`);
  const text = `${clauses.join(" ")} the captain thanked the harbour master.`;
  const [found] = await extract([text]);
  expect(chosenTexts(text, found)).toContain("the captain|thanked|the harbour master");
  expect(new Set(found.map(({ head, relation, tail }) => JSON.stringify([head, relation, tail]))).size).toBe(
    found.length,
  );
});

const LONG = "After the flood closed the coastal road, the council hired Marlow Foods to supply two shelters in Vell.";

test("alternatives follow the chosen triplets, and greedy decoding has none", async () => {
  const [[searched], [greedy]] = [await extract([LONG]), await extract([LONG], { plays: 0 })];
  expect(searched.map(({ chosen }) => Number(chosen)).join("")).toMatch(/^1+0+$/);
  expect(greedy.map(({ chosen }) => Number(chosen)).join("")).toMatch(/^1+$/);
  expect(searched[0].edge.visits).toBeGreaterThan(0);
  expect(searched[0].confidence).toBeGreaterThan(0.7);
  expect(searched.at(-1).confidence).toBeLessThan(0.2);
});

test("a sentence's triplets do not depend on the others in its batch", async () => {
  const [, batched] = await extract(["Rain fell.", LONG, `${LONG} ${LONG}`]);
  expect(chosenTexts(LONG, batched)).toEqual(await tripletsOf(LONG));
});

test("fixed slots are completed", async () => {
  const text = "Omar, born in Tunis, married Lea.";
  const found = await extract([
    { text, fixed: { head: [0, 4], tail: [14, 19] } },
    { text, fixed: { tail: [29, 32] } },
  ]);
  expect(found.map((each) => chosenTexts(text, each))).toEqual([["Omar|born in|Tunis"], ["Omar|married|Lea"]]);
});

test("a damaged extractor is refused by name", async () => {
  const folder = await mkdtemp(join(tmpdir(), "tercet-extractor-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const [text, partial] = [join(folder, "text"), join(folder, "partial")];
  await writeFile(text, "Not an extractor");
  const { encoder, weights } = await readExtractor(paths.starters.open);
  await writeExtractor(partial, {
    kind: "open",
    encoder,
    weights: new Map(weights.entries().filter(([name]) => !name.startsWith("simulator"))),
  });
  for (const extractor of [text, partial]) {
    await expect(extract([LONG], { extractor })).rejects.toMatchObject({
      code: "damaged-file",
      message: expect.stringContaining(extractor),
    });
  }
});

test("a model process that dies fails its job, and starts again for the next", async () => {
  await extract([LONG]);
  const job = extract(Array.from({ length: 2000 }, (_, index) => `${index}. ${LONG}`));
  setTimeout(() => channels.at(-1).kill(), 500);
  await expect(job).rejects.toMatchObject({ code: "model-process-stopped" });
  expect(await tripletsOf("Ada founded Acme.")).toEqual(["Ada|founded|Acme"]);
});
