import { expect, test } from "vitest";
import { finish } from "../../shared/contract/job.ts";
import { at, TestCore, tripletIn } from "./test-core.ts";

const text = "Ines Prado founded Bolt. Ms Prado hired Tom Hale. Later she sold Acme.";
const story = {
  text,
  triplets: ["Ines Prado|founded|Bolt", "Ms Prado|hired|Tom Hale", "she|sold|Acme"].map((words) =>
    tripletIn(text, words),
  ),
};
const everything = { offset: 0, limit: 99 };

test("a name, its variant and a pronoun become one node that leads to its sentences", async () => {
  const core = await TestCore.with(story);
  const keys = (await core.sentences()).map(({ key }) => key);
  const proposals = await core.client.entities.proposals({ sentence: keys[0]! });
  expect(proposals).toMatchObject([{ name: "Ines Prado", mentions: [{ text: "Ines Prado" }, { text: "Ms Prado" }] }]);
  await core.client.entities.link({ mentions: proposals[0]!.mentions });
  expect(await core.client.entities.proposals({ sentence: keys[0]! })).toEqual([]);

  const she = { sentence: keys[2]!, spans: at(text, "she") };
  const entity = (await core.client.entities.antecedents(she))[0]!.entity!;
  await core.client.entities.link({ mentions: [she], entity: entity.id });
  expect((await core.client.entities.list(everything)).items).toMatchObject([
    { name: "Ines Prado", aliases: ["Ms Prado"], mentions: 3 },
  ]);

  const [node] = (await core.client.graph.nodes({ name: "ms prado", ...everything })).items;
  const graph = await core.client.graph.around({ node: node!.id, depth: 1, maxEdges: 9 });
  expect(graph.nodes.map(({ name }) => name)).toEqual(["Ines Prado", "Bolt", "Tom Hale", "Acme"]);
  expect(graph.edges.map(({ sentences }) => sentences)).toEqual(keys.map((key) => [key]));

  await core.client.entities.unlink({ mentions: [she] });
  expect((await core.client.entities.mentions({ entity: entity.id, ...everything })).total).toBe(2);
});

test("a name that fits two people is proposed for neither", async () => {
  const both = "Ines Prado met Ana Prado. Ms Prado left Lima.";
  const core = await TestCore.with({
    text: both,
    triplets: ["Ines Prado|met|Ana Prado", "Ms Prado|left|Lima"].map((words) => tripletIn(both, words)),
  });
  expect(await core.client.entities.proposals({ sentence: (await core.sentence()).key })).toEqual([]);
});

test("entities merge undoably, unless their ids tell them apart", async () => {
  const person = (name: string, externalId?: string) => ({
    text: `${name} left.`,
    mentions: [{ spans: at(name, name), entity: "e1" }],
    entities: [{ id: "e1", name, externalId }],
  });
  const core = await TestCore.with(person("Ines Prado", "Q1"), person("Ines Prado", "Q2"), person("I. Prado"));
  const [first, namesake, short] = (await core.client.entities.list(everything)).items.map(({ id }) => id);
  expect(await core.client.entities.similar({ entity: first! })).toMatchObject([{ id: short }]);
  await expect(finish(core.client.entities.merge({ entities: [namesake!], into: first! }))).rejects.toThrow("Q1, Q2");

  const before = await core.exported();
  await finish(core.client.entities.merge({ entities: [short!], into: first! }));
  expect((await core.sentence(2)).entities).toEqual([
    { id: first, name: "Ines Prado", aliases: ["I. Prado"], externalId: "Q1" },
  ]);
  expect(await core.sentences({ entity: first })).toHaveLength(2);
  await core.reopen();
  await core.client.edits.undo();
  expect(await core.exported()).toBe(before);
});

test("the term list suggests whole words, the longest first, until a person decides", async () => {
  const note = "Heart attack risk fell with ASPIRIN-based care, not aspirins.";
  const core = await TestCore.with(note);
  await core.client.terms.set({ text: "heart,ORGAN\nheart attack,DISEASE,D1\naspirin,DRUG" });
  const { key, termMatches } = await core.sentence();
  expect(termMatches).toMatchObject([{ text: "Heart attack", type: "DISEASE", externalId: "D1" }, { text: "ASPIRIN" }]);

  const { spans, type, externalId } = termMatches[0]!;
  await core.client.entities.link({ mentions: [{ sentence: key, spans }], type, externalId });
  await core.apply(0, { kind: "reject-mention", spans: at(note, "ASPIRIN") });
  expect(await core.sentence()).toMatchObject({
    termMatches: [],
    mentions: [{ type }, { status: "rejected" }],
    entities: [{ externalId }],
  });
});

test("the graph goes as deep as asked, joins symmetric edges and keeps pronouns apart", async () => {
  const document = (words: string, label?: string) => {
    const sentence = `${words.replaceAll("|", " ")}.`;
    return { text: sentence, triplets: [tripletIn(sentence, words, { label })] };
  };
  const core = await TestCore.with(
    document("Ann|wed|Bob", "spouse"),
    document("Bob|wed|Ann", "spouse"),
    document("Bob|runs|Acme"),
    document("She|owns|Acme"),
    document("She|likes|Lima"),
  );
  await core.client.schema.put({ list: "labels", value: { name: "spouse", symmetric: true } });
  const around = async (depth: number, maxEdges = 9) => {
    const { edges, truncated } = await core.client.graph.around({ node: "text:ann", depth, maxEdges });
    return [...edges.map(({ name, count }) => `${name} ${count}`), truncated];
  };
  expect(await around(1)).toEqual(["spouse 2", false]);
  expect(await around(3)).toEqual(["spouse 2", "runs 1", "owns 1", false]);
  expect(await around(3, 2)).toEqual(["spouse 2", "runs 1", true]);
  expect((await core.client.graph.nodes({ name: "she", ...everything })).total).toBe(2);
});
