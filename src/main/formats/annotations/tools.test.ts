import { describe, expect, test } from "vitest";
import type { DocumentRecord } from "../jsonl-record.ts";
import { recordOf } from "../jsonl-writer.ts";
import { readFiles, writeFiles } from "../test-formats.ts";

const B = "Ada founded Acme.";

function founding(before: string, ...labels: string[]): DocumentRecord {
  const at = Array.from(before).length;
  const [head, tail] = [
    { spans: [[at, at + 3] as const], type: "PER" },
    { spans: [[at + 12, at + 16] as const], type: "ORG" },
  ];
  return { id: "b", text: before + B, reviewed: true, triplets: labels.map((label) => ({ head, tail, label })) };
}

const region = (id: string, start: number, end: number, text?: string) => ({
  id,
  type: "labels",
  value: { start, end, text, labels: ["X"] },
});
const relation = (from_id: string, to_id: string, direction = "right") => ({
  type: "relation",
  from_id,
  to_id,
  direction,
  labels: ["founded"],
});
const ENDS = [region("a", 0, 3), region("b", 12, 16)];
const task = (result: unknown[], text = B) => ({ data: { text }, annotations: [{ result }] });

test.each([
  ["👩‍🔬 ", "label-studio", '"start":4,"end":7'],
  ["👩‍🔬 ", "brat", "PER 4 7\tAda"],
  ["👩‍🔬 ", "doccano", '"start_offset":6,"end_offset":9'],
  ["👩‍🔬 ", "prodigy", '"start":4,"end":7,"token_start":1'],
  ["Hi.\r\n", "label-studio", '"start":5,"end":8'],
  ["Hi.\r\n", "brat", "PER 5 8\tAda"],
] as const)("after %j, %s counts in its own unit", async (before, format, offsets) => {
  const { files } = await writeFiles(format, founding(before, "founded"));
  expect(Object.values(files).join()).toContain(offsets);
  const back = await readFiles(files);
  expect([back.triplets, recordOf(back.documents[0]!).text]).toEqual([["Ada|founded|Acme"], before + B]);
});

describe("Label Studio", () => {
  test("a relation may come before its spans, and one that names a missing id is reported by record", async () => {
    const { triplets, problems, documents } = await readFiles({
      "a.json": [task([relation("a", "b"), ...ENDS]), task([...ENDS, relation("a", "z")])],
    });
    expect(triplets).toEqual(["Ada|founded|Acme"]);
    expect(problems).toEqual([
      "a.json, record 2: a relation names the region z, which is missing. The relation is left out.",
    ]);
    expect(documents.map((document) => recordOf(document).reviewed)).toEqual([true, false]);
  });

  test.each([
    ["left", ["Acme|founded|Ada"]],
    ["bi", ["Ada|founded|Acme", "Acme|founded|Ada"]],
  ])("the direction %s", async (direction, triplets) => {
    expect(await readFiles({ "a.json": [task([...ENDS, relation("a", "b", direction)])] })).toMatchObject({ triplets });
  });

  test("two labels on one pair are two triplets, and one result", async () => {
    const { main, files } = await writeFiles("label-studio", founding("", "founded", 'owns <"all">'));
    expect(JSON.parse(main)[0].annotations[0].result.slice(2)).toMatchObject([
      { direction: "right", labels: ["founded", 'owns <"all">'] },
    ]);
    expect(files["config.xml"]).toContain('<Relation value="owns &#60;&#34;all&#34;&#62;"/>');
    expect((await readFiles(files)).triplets).toHaveLength(2);
  });

  test("the UTF-16 offsets of old exports are repaired and reported", async () => {
    const read = await readFiles({
      "a.json": [task([region("a", 6, 9, "Ada"), region("b", 18, 22, "Acme"), relation("a", "b")], `👩‍🔬 ${B}`)],
    });
    expect(read.triplets).toEqual(["Ada|founded|Acme"]);
    expect(read.problems[0]).toBe("a.json, record 1: the region a at 6-9 is repaired: its offsets count UTF-16 units.");
  });

  test("a skipped task is not reviewed, and an empty annotation is, by its annotator", async () => {
    const annotations = [{ result: [], completed_by: { email: "kim@example.org" } }];
    const { documents } = await readFiles({
      "a.json": [
        { data: { body: B, n: 1 }, annotations },
        { data: { body: B }, annotations: [{ result: ENDS, was_cancelled: true }] },
      ],
    });
    expect(documents.map(recordOf)).toMatchObject([
      { text: B, metadata: { n: 1 }, reviewed: true, sentences: [{ signature: { annotator: "kim@example.org" } }] },
      { reviewed: false, mentions: undefined },
    ]);
  });

  test("suggestions go out as predictions, and come back as suggestions", async () => {
    const record = founding("", "founded");
    const { main, files } = await writeFiles("label-studio", {
      ...record,
      reviewed: false,
      triplets: [{ ...record.triplets![0]!, status: "suggested", confidence: 0.5 }],
    });
    expect(JSON.parse(main)).toMatchObject([{ annotations: [], predictions: [{ score: 0.5 }] }]);
    expect(recordOf((await readFiles(files)).documents[0]!)).toMatchObject({
      id: "b",
      reviewed: false,
      triplets: [{ status: "suggested", confidence: 0.5 }],
    });
  });
});

describe("doccano", () => {
  const example = (text: string, at: number) => ({
    text,
    entities: [
      { id: 901, label: "PER", start_offset: at, end_offset: at + 3 },
      { id: 17, label: "ORG", start_offset: at + 12, end_offset: at + 16 },
    ],
    relations: [{ from_id: 17, to_id: 901, type: "founded by" }],
    ward: "A",
  });

  test("ids are not positions, and the direction and metadata survive an export", async () => {
    const { documents } = await readFiles({ "a.jsonl": example(B, 0) });
    const back = await readFiles((await writeFiles("doccano", ...documents)).files);
    expect([back.triplets, back.documents[0]!.header.metadata]).toEqual([["Acme|founded by|Ada"], { ward: "A" }]);
  });

  test.each([
    ["utf-16", 6],
    ["code-points", 4],
    ["graphemes", 2],
  ] as const)("offsets can count %s", async (offsets, at) => {
    const { triplets, notes } = await readFiles({ "a.jsonl": example(`👩‍🔬 ${B}`, at) }, { offsets });
    expect([triplets, notes]).toEqual([["Acme|founded by|Ada"], [expect.stringContaining("here it matters")]]);
  });

  test("every line has every key, which doccano needs, and gets back only its own", async () => {
    const { main, files } = await writeFiles(
      "doccano",
      { id: "a", text: B, metadata: { n: 1 } },
      { text: "Hi.", metadata: { m: null } },
    );
    expect(
      main
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    ).toMatchObject([
      { n: 1, m: "" },
      { n: "", m: "", document_name: "" },
    ]);
    expect((await readFiles(files)).documents.map(({ header }) => header.metadata)).toEqual([{ n: 1 }, undefined]);
  });

  test("a project of spans gives mentions, and says nothing of relations", async () => {
    const { documents } = await readFiles({ "a.jsonl": { text: B, label: [[0, 3, "PER"]] } });
    expect(recordOf(documents[0]!)).toMatchObject({ reviewed: false, mentions: [{ text: "Ada", type: "PER" }] });
  });
});

describe("Prodigy", () => {
  const text = "Ada Byron founded Acme.";
  const tokens = [
    [0, 3],
    [4, 9],
    [10, 17],
    [18, 22],
    [22, 23],
  ].map(([start, end]) => ({ start, end }));
  const example = {
    text,
    tokens,
    spans: [{ start: 0, end: 9, label: "PER" }],
    relations: [{ head: 1, child: 3, head_span: {}, label: "founded" }],
  };

  test.each([
    ["accept", true, ["accepted"]],
    [undefined, false, ["suggested"]],
    ["reject", false, []],
  ])("an end is the span around its token, or the token; the answer %s", async (answer, reviewed, statuses) => {
    const { documents } = await readFiles({ "a.jsonl": { ...example, answer } });
    const triplets = statuses.map((status) => ({
      status,
      head: { text: "Ada Byron", type: "PER" },
      tail: { text: "Acme" },
    }));
    expect(recordOf(documents[0]!)).toMatchObject({ reviewed, triplets });
  });

  test("the exported tokens spell the text, and a relation names the last token of a span", async () => {
    const { documents } = await readFiles({ "a.jsonl": { ...example, text: `${text}  \nBye. `, answer: "accept" } });
    const line = JSON.parse((await writeFiles("prodigy", ...documents)).main);
    expect(line.tokens.map((token: { text: string; ws: boolean }) => token.text + (token.ws ? " " : "")).join("")).toBe(
      line.text,
    );
    expect(line.relations).toMatchObject([{ head: 1, child: 3, head_span: { token_start: 0, token_end: 1 } }]);
  });
});

describe("brat", () => {
  test("offsets that count CRLF as one character are repaired and reported", async () => {
    const { documents, problems } = await readFiles({ "a.txt": `Hi.\r\n${B}`, "a.ann": "T1\tPER 4 7\tAda\r\n" });
    expect(recordOf(documents[0]!)).toMatchObject({
      id: "a.txt",
      text: `Hi.\r\n${B}`,
      mentions: [{ spans: [[5, 8]] }],
    });
    expect(problems).toEqual(["a.ann: T1 in line 1 at 4-7 is repaired: its offsets count CRLF as one character."]);
  });

  test("fragments, attributes, notes and references survive a round trip", async () => {
    const lines = [
      "T1\tLOC 0 5;16 21\tNorth Korea",
      "A1\tIndividual T1",
      "A2\tMention T1 Name",
      "N1\tReference T1 Wiki:42\tDPRK",
      "T2\tLOC 10 21\tSouth Korea",
      "R1\tborders Arg1:T1 Arg2:T2",
      "A3\tNegated R1",
      "#1\tAnnotatorNotes R1\tIs it so?",
    ];
    const { documents } = await readFiles({
      "k.txt": "North and South Korea",
      "k.ann": lines.toReversed().join("\t\n"),
    });
    const { files } = await writeFiles(
      "brat",
      ...(await readFiles({ "k.txt": "North and South Korea", "k.ann": lines.join("\n") })).documents,
    );
    expect(recordOf(documents[0]!).triplets).toMatchObject([
      {
        head: { text: "North Korea", attributes: { Individual: true, Mention: "Name" } },
        attributes: { Negated: true, note: "Is it so?" },
      },
    ]);
    expect(files["k.ann"]).toBe(`${lines.join("\n")}\n`);
  });

  test("events are reported, and an equivalence becomes triplets", async () => {
    const annotations =
      "T1\tPER 0 3\tAda\nT2\tORG 12 16\tAcme\nE1\tStart:T1 Org:T2\nR1\tCause Arg1:E1 Arg2:T2\n*\tEquiv T1 T2";
    const { triplets, problems } = await readFiles({ "a.txt": B, "a.ann": annotations });
    expect([triplets, problems]).toEqual([
      ["Ada|Equiv|Acme"],
      [expect.stringContaining("line 4 names E1"), expect.stringContaining("the event E1 is left out")],
    ]);
  });

  test("a document's name cannot lead out of the folder, or onto another document", async () => {
    const { files } = await writeFiles("brat", ...["../up", "A", "a.txt", "CON"].map((id) => ({ id, text: B })));
    expect(Object.keys(files).filter((name) => name.endsWith(".txt"))).toEqual([
      "_.._up.txt",
      "A.txt",
      "a_2.txt",
      "_CON.txt",
    ]);
  });

  test("annotations without their text are refused", async () => {
    await expect(readFiles({ "a.ann": "T1\tPER 0 3\tAda" })).rejects.toThrow(
      "a.ann: brat's annotations need their text",
    );
  });
});
