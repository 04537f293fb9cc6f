import { expect, test } from "vitest";
import type { DocumentRecord } from "../jsonl-record.ts";
import { recordOf } from "../jsonl-writer.ts";
import { readFiles, writeFiles } from "../test-formats.ts";

const tokens = ["Ada", "founded", "Acme", "."];
const tacred = {
  id: "a1",
  token: tokens,
  subj_start: 2,
  subj_end: 2,
  subj_type: "ORG",
  obj_start: 0,
  obj_end: 0,
  obj_type: "PER",
};
const span = (start: number, end: number) => ({ spans: [[start, end] as const] });

test.each([
  ["fewrel", "a.json", { by: [{ tokens, h: ["acme", "Q2", [[2]]], t: ["ada", "Q1", [[0]]] }] }],
  ["tacred", "a.json", [{ ...tacred, relation: "by" }]],
  ["opennre", "a.txt", { token: tokens, h: { pos: [0, 1] }, t: { pos: [2, 3] }, relation: "by(e2,e1)" }],
  [
    "opennre",
    "a.txt",
    String.raw`{'text': '\U0001F600 Ada\'s Acme', 'h': {'pos': (8, 12), 'id': None}, 't': {'name': "Ada"}, 'relation': 'by'}`,
  ],
  [
    "spert",
    "a.json",
    [
      {
        tokens,
        entities: [
          { type: "P", start: 0, end: 1 },
          { type: "O", start: 2, end: 3 },
        ],
        relations: [{ type: "by", head: 1, tail: 0 }],
      },
    ],
  ],
  ["spert", "a.json", [{ tokens, tags: ["U-P", "O", "U-O", "O"], relations: [{ type: "by", head: 1, tail: 0 }] }]],
  ["relationprompt", "a.jsonl", { triplets: [{ tokens, head: [2], tail: [0], label: "by" }] }],
  ["semeval", "a.TXT", '7\t""<e1>Ada</e1>" founded <e2>Acme</e2>."\r\nby(e2,e1)\r\nComment:\r\n\r\n'],
  ["carb", "a.tsv", "Acme was founded by Ada .\tby\tAcme\tAda\n"],
])("%s is detected, and read as reviewed with its direction: %#", async (format, name, content) => {
  const { formats, triplets, documents, problems } = await readFiles({ [name]: content });
  expect([formats, triplets, recordOf(documents[0]!).reviewed, problems]).toEqual([
    [format],
    ["Acme|by|Ada"],
    true,
    [],
  ]);
});

test.each([
  [
    "a.json",
    [{ ...tacred, relation: "x", obj_end: 4 }],
    "a.json, record 1: obj: tokens 0 to 4 are not among the 4 tokens.",
  ],
  ["a.json", { x: [{ tokens, h: ["a", "Q", [[0]]], t: "Acme" }] }, "a.json, record 1: t: expected tuple"],
  ["a.json", [{ ...tacred, relation: "x".repeat(201) }], "must have from 1 to 200 characters"],
  [
    "a.txt",
    '1\t"<e1>Ada</e1> and <e2>Bo</e2>"\nOther\n\n2\t"<e1>Ada</e1> left"',
    "a.txt, line 4: expected a number, a tab and a sentence",
  ],
])("a faulty record is named: %#", async (name, content, message) => {
  await expect(readFiles({ [name]: content })).rejects.toThrow(message);
  expect((await readFiles({ [name]: content }, { skipFaulty: true })).problems).toEqual([
    expect.stringContaining(message),
  ]);
});

test("a pair without a relation is no label, differs from an unlabelled pair, and goes back out as it came", async () => {
  const { documents } = await readFiles({
    "a.json": [
      { ...tacred, relation: "no_relation" },
      { ...tacred, token: ["Bo", ...tokens] },
    ],
  });
  expect(documents.map(recordOf)).toMatchObject([
    { reviewed: true, triplets: [], mentions: [{}, {}] },
    { reviewed: false },
  ]);
  const { id: _id, ...pair } = tacred;
  expect(JSON.parse((await writeFiles("tacred", ...documents)).main)).toMatchObject([
    { ...pair, relation: "no_relation" },
  ]);
  expect((await writeFiles("semeval", ...documents)).main).toBe(
    '1\t"<e1>Ada</e1> founded <e2>Acme</e2> ."\r\nOther\r\nComment:\r\n\r\n',
  );
});

test("the pairs of one sentence make one document", async () => {
  const instance = { tokens, h: ["ada", "Q1", [[0]]], t: ["acme", "Q2", [[2]]] };
  const { documents } = await readFiles({ "a.json": { founded: [instance], owns: [instance] } });
  expect(documents.map(recordOf)).toMatchObject([
    { triplets: [{ label: "founded" }, { label: "owns" }], entities: [{ name: "Ada", externalId: "Q1" }, {}] },
  ]);
});

test("a token is split at the edge of a span, and takes no comma", async () => {
  const record = { text: "Ada, of Acme-owned Bolt", triplets: [{ head: span(0, 3), tail: span(8, 12), label: "of" }] };
  const [sentence] = JSON.parse((await writeFiles("spert", record)).main);
  expect(sentence).toMatchObject({
    tokens: ["Ada", ",", "of", "Acme", "-owned", "Bolt"],
    entities: [
      { start: 0, end: 1 },
      { start: 3, end: 4 },
    ],
  });
});

test("imported tokens stay as they are, even white space", async () => {
  const instance = {
    tokens: ["Ada", " ", "ca", "n't", "\u00A0", "pay", "$5"],
    h: ["ada", "Q1", [[0]]],
    t: ["$5", "Q2", [[6]]],
  };
  const { documents } = await readFiles({ "a.json": { pays: [instance] } });
  expect(JSON.parse((await writeFiles("fewrel", ...documents)).main)).toEqual({ pays: [instance] });
});

test("DocRED's entities and evidence survive, and a relation takes the mentions in its evidence", async () => {
  const vertex = (name: string, sent_id: number, at: number, type: string) => ({
    name,
    sent_id,
    pos: [at, at + 1],
    type,
  });
  const document = {
    title: "Acme",
    sents: [tokens, ["She", "sold", "Acme", "."], ["Oslo", "wept", "."]],
    vertexSet: [
      [vertex("Ada", 0, 0, "PER"), vertex("She", 1, 0, "PER")],
      [vertex("Acme", 0, 2, "ORG"), vertex("Acme", 1, 2, "ORG")],
      [vertex("Oslo", 2, 0, "LOC")],
    ],
    labels: [
      { h: 0, t: 1, r: "sold", evidence: [1] },
      { h: 1, t: 2, r: "in", evidence: [] },
    ],
  };
  const { documents, triplets } = await readFiles({ "a.json": [document] });
  expect(triplets).toEqual(["She|sold|Acme", "Acme|in|Oslo"]);
  expect(JSON.parse((await writeFiles("docred", ...documents)).main)).toEqual([document]);
});

test("CaRB's tuples keep further arguments and words that the sentence lacks", async () => {
  const text = "Ada , the founder , sold Acme to Bolt in May .";
  const gold = [
    `${text}\tsold\tAda\tAcme\tto Bolt\tT: in May\n`,
    `${text}\tsold\tAda\tAcme\n`,
    `${text}\tis\tAda\tthe founder\n`,
    `${text}\tsold to\tAda\tBolt\n`,
  ].join("");
  const { documents } = await readFiles({ "a.tsv": gold });
  expect(recordOf(documents[0]!).triplets!.map(({ relation }) => relation!.spans)).toEqual([
    [[20, 24]],
    [[20, 24]],
    [],
    [
      [20, 24],
      [30, 32],
    ],
  ]);
  expect((await writeFiles("carb", ...documents)).main).toBe(gold);
  const system = await readFiles({ "a.tsv": `${text}\t0.25\tsold\tAda\tAcme` });
  expect(recordOf(system.documents[0]!)).toMatchObject({
    reviewed: false,
    triplets: [{ status: "suggested", confidence: 0.25 }],
  });
});

test("what a format cannot hold is counted, and never turns into a negative", async () => {
  const record: DocumentRecord = {
    text: "North and South Korea met Peru. It left.",
    reviewed: true,
    triplets: [
      {
        head: {
          spans: [
            [0, 5],
            [16, 21],
          ],
        },
        tail: span(26, 30),
        label: "met",
      },
      { head: span(32, 34), tail: span(26, 30), label: "is" },
      { head: span(32, 34), relation: span(35, 39), tail: { spans: [] } },
      { head: span(10, 21), tail: span(26, 30), label: "left", status: "rejected" },
    ],
    mentions: [span(10, 21), span(26, 30)],
  };
  const { main, losses } = await writeFiles("opennre", record);
  expect(main).toBe("");
  expect(losses).toMatchObject({
    "Triplets are left out, as their head is discontinuous": 1,
    "Triplets are left out, as they cross sentences": 1,
    "Triplets are left out, as their tail is empty or not in the text": 1,
    "Rejected triplets are left out": 1,
  });
});
