import { afterAll, expect, test } from "vitest";
import { paths } from "../paths.ts";
import { labelledTexts, spanIn, testModels } from "./test-models.ts";

const { models } = testModels();
afterAll(() => models.close());

const named = (labels) => labels.map((label) => (typeof label === "string" ? { name: label } : label));
const extract = (labels, sentences, types = []) =>
  models.run("extractLabelled", {
    extractor: paths.starters.labelled,
    labelSet: { labels: named(labels), types: named(types) },
    sentences,
  });
const chosen = async (labels, text) => labelledTexts(text, (await extract(labels, [{ text }]))[0]);

test.for([
  [["employer"], "Ravi never worked for Bolt.", []],
  [["employer"], "Ravi read about Bolt on the train.", []],
  [["employer"], "Bolt hired Ravi in 2020.", ["Ravi|employer|Bolt"]],
  [["position held", "position played"], "Sana Iqbal plays goalkeeper.", ["Sana Iqbal|position played|goalkeeper"]],
  [
    ["causes"],
    "Smoking causes cancer, and stress leads to insomnia.",
    ["Smoking|causes|cancer", "stress|causes|insomnia"],
  ],
  [["spouse", "place of birth"], "Omar, born in Tunis, married Lea.", ["Omar|place of birth|Tunis", "Omar|spouse|Lea"]],
  [["place_of_birth"], "Omar was born in Tunis.", ["Omar|place_of_birth|Tunis"]],
  [["placeOfBirth"], "Omar was born in Tunis.", ["Omar|placeOfBirth|Tunis"]],
  [["per:city_of_birth"], "Omar was born in Tunis.", ["Omar|per:city_of_birth|Tunis"]],
  [["employer"], "***", []],
  [["employer"], "Bolt", []],
])("with %j, %j gives %j", async ([labels, text, expected]) => {
  expect(await chosen(labels, text)).toEqual(expected);
});

test("a template sets the direction", async () => {
  const text = "Ines Prado founded Bolt in 2011.";
  expect(await chosen([{ name: "R1", template: "[X] was founded by [Y]" }], text)).toEqual(["Bolt|R1|Ines Prado"]);
  expect(await chosen([{ name: "R1", template: "[X] is the founder of [Y]" }], text)).toEqual(["Ines Prado|R1|Bolt"]);
});

test("a symmetric label is listed one way only, alternatives included", async () => {
  const [found] = await extract([{ name: "spouse", symmetric: true }], [{ text: "Lea married Omar." }]);
  expect(found[0].chosen).toBe(true);
  expect(found.filter(({ head, tail }) => head[0] > tail[0])).toEqual([]);
});

test("mentions get the project's types, and a known type rules a label out", async () => {
  const text = "Mina Roth works for Bolt Systems.";
  const labels = [{ name: "employer", headTypes: ["person"], tailTypes: ["company"] }];
  const types = ["place", "person", "company"];
  const [[free]] = await extract(["employer"], [{ text }], types);
  expect(free).toMatchObject({ chosen: true, headType: "person", tailType: "company" });
  const tail = spanIn(text, "Bolt Systems");
  const [ruledOut] = await extract(labels, [{ text, mentions: [{ span: tail, type: "place" }] }], types);
  expect(ruledOut.filter((triplet) => triplet.tail.join() === tail.join())).toEqual([]);
});

test("a given pair is classified in both directions, and keeps its offsets", async () => {
  const text = "Bolt-owned shops employ Ravi, who was born in Lagos.";
  const [lagos, ravi, bolt] = ["Lagos", "Ravi", "Bolt"].map((words) => spanIn(text, words));
  const [born, works] = await extract(
    ["employer", "place of birth", "spouse"],
    [
      { text, fixed: { head: lagos, tail: ravi } },
      { text, fixed: { head: ravi, tail: bolt } },
    ],
  );
  expect(born).toHaveLength(6);
  expect(born[0]).toMatchObject({ head: ravi, tail: lagos, label: "place of birth", chosen: true });
  expect(works[0]).toMatchObject({ head: ravi, tail: bolt, label: "employer" });
});

test("a given head is completed", async () => {
  const text = "Omar was born in Tunis, and Lea was born in Graz.";
  const [found] = await extract(["place of birth"], [{ text, fixed: { head: spanIn(text, "Lea") } }]);
  expect(labelledTexts(text, found)).toEqual(["Lea|place of birth|Graz"]);
});

test("the right one of a hundred labels is found", async () => {
  const things = ["colour", "price", "weight", "height", "speed", "age", "brand", "flavour", "size", "shape"];
  const others = things.flatMap((thing) =>
    ["", "old ", "new ", "usual ", "best ", "worst ", "first ", "last ", "mean ", "top "].map((kind) => kind + thing),
  );
  expect(await chosen([...others.slice(1), "place of birth"], "Omar was born in Tunis.")).toEqual([
    "Omar|place of birth|Tunis",
  ]);
});

test("a sentence of 300 words gives triplets from its end, once", async () => {
  const text = `${"the rain fell and the wind blew and nothing else happened, ".repeat(27)}and Omar Haddad was born in Tunis.`;
  expect(await chosen(["place of birth"], text)).toEqual(["Omar Haddad|place of birth|Tunis"]);
});

test("a result does not depend on the sentences beside it", async () => {
  const sentences = [
    { text: "Noor Aziz studied at the University of Ghent before she joined Bolt." },
    { text: "Lea left." },
  ];
  const labels = ["employer", "educated at"];
  const { models: fresh } = testModels();
  const request = {
    extractor: paths.starters.labelled,
    labelSet: { labels: named(labels), types: [] },
    sentences: sentences.slice(0, 1),
  };
  const [[together], [alone]] = [
    await extract(labels, sentences),
    await fresh.run("extractLabelled", request).finally(() => fresh.close()),
  ];
  expect(labelledTexts(sentences[0].text, alone)).toEqual(labelledTexts(sentences[0].text, together));
  expect(alone[0].confidence).toBeCloseTo(together[0].confidence, 3);
});

test("an open extractor is refused by name", async () => {
  const request = {
    extractor: paths.starters.open,
    labelSet: { labels: named(["employer"]), types: [] },
    sentences: [],
  };
  await expect(models.run("extractLabelled", request)).rejects.toThrow(/open\.safetensors: it finds open triplets/);
});
