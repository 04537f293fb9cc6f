import { parse } from "csv-parse/sync";
import { Parser, Store } from "n3";
import { expect, test } from "vitest";
import type { DocumentRecord, TripletRecord } from "../jsonl-record.ts";
import { writeFiles } from "../test-formats.ts";

const ODD = 'Acme "La\\bs";\n`x`';

function founding(id: string, head: string, rest: Partial<TripletRecord> = {}): DocumentRecord {
  const text = `${head} founded ${ODD}`;
  const tail = { spans: [[head.length + 9, text.length] as const], type: "a;b type" };
  return {
    id,
    text,
    sentences: [{ span: [0, text.length] }],
    entities: [{ id: "e", name: "Ada Byron", aliases: ["Ada"] }],
    triplets: [{ head: { spans: [[0, head.length]], entity: "e" }, tail, label: "x`]->() <y>", ...rest }],
  };
}

const DOCUMENTS = [
  founding("a", "Ada"),
  founding("b", "She"),
  founding("c", "Ada", { label: "sold", attributes: { negated: true } }),
];

test("Turtle has one node for an entity, lists an edge's sentences, and asserts nothing that is flagged", async () => {
  const store = new Store(new Parser().parse((await writeFiles("turtle", ...DOCUMENTS)).main));
  const objects = (predicate: string) => store.getObjects(null, predicate, null).map(({ value }) => value);
  expect(objects("http://www.w3.org/2000/01/rdf-schema#label")).toEqual(
    expect.arrayContaining(["Ada Byron", ODD, "x`]->() <y>", "a;b type"]),
  );
  expect(objects("urn:tercet:term:sentence")).toEqual([`Ada founded ${ODD}`, `She founded ${ODD}`]);
  expect([store.countQuads(null, "urn:tercet:relation:x_y", null, null), objects("urn:tercet:relation:sold")]).toEqual([
    1,
    [],
  ]);
  expect(objects("http://www.w3.org/1999/02/22-rdf-syntax-ns#predicate")).toHaveLength(2);
});

test("Neo4j's types and labels need no quoting in Cypher, and its fields no options", async () => {
  const { files } = await writeFiles("neo4j", ...DOCUMENTS);
  const [nodes, edges] = ["nodes.csv", "relationships.csv"].map((name) =>
    parse<Record<string, string>>(files[name]!, { columns: true }),
  );
  expect(nodes).toMatchObject([
    { name: "Ada Byron", ":LABEL": "Entity" },
    { name: ODD.replace("\n", " "), ":LABEL": "Entity;a_b_type" },
  ]);
  expect(edges![0]).toMatchObject({
    ":START_ID": nodes![0]!["id:ID"],
    ":END_ID": nodes![1]!["id:ID"],
    ":TYPE": "X_Y",
    "count:int": "2",
  });
  expect(JSON.parse(edges![0]!.sentences!)).toEqual([`Ada founded ${ODD}`, `She founded ${ODD}`]);
  expect(files["relationships.csv"]!.trim().split("\n")).toHaveLength(3);
});
