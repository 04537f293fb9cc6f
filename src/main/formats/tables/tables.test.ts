import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { recordOf } from "../jsonl-writer.ts";
import { readFiles, writeFiles } from "../test-formats.ts";
import { xlsxOf } from "../test-office.ts";

const NOTES = [
  { id: "n1", text: "Ada left; Bo, too.", metadata: { id: "n1", ward: "7" } },
  { id: "n2", text: 'Bo said "no".', metadata: { id: "n2" } },
];

test.each([
  ["a.csv", 'id,text,ward\nn1,"Ada left; Bo, too.",7\nn2,"Bo said ""no"".",\n'],
  ["a.csv", '\uFEFFid;Text ;ward\r\n;;\r\nn1;"Ada left; Bo, too.";7\r\n\r\nn2;Bo said "no".'],
  ["a.csv", 'sep=|\nWard notes, May\n\nid|text|ward||\nn1|Ada left; Bo, too.|7||\nid|text|ward\nn2|Bo said "no".'],
  ["a.csv", '```csv\nid,text,ward\nn1,"Ada left; Bo, too.",7\nn2,Bo said "no".\n```'],
  ["a.csv", 'id, text, ward\nn1, "Ada left; Bo, too.", 7\nn2, Bo said "no".'],
  ["a.tsv", 'id\tremark\tward\nn1\tAda left; Bo, too.\t7\nn2\tBo said "no".\t'],
  ["stdin", 'id\ttext\tward\rn1\tAda left; Bo, too.\t7\rn2\tBo said "no".'],
  [
    "a.xlsx",
    xlsxOf({
      Notes: [["Ward notes"], ["id", "text", "ward"], ["n1", NOTES[0]!.text, 7], ["n2", NOTES[1]!.text]],
      Sums: [["n"], [2]],
    }),
  ],
  [
    "a.json",
    [
      { id: "n1", body: NOTES[0]!.text, ward: "7" },
      { id: "n2", body: NOTES[1]!.text, ward: null },
    ],
  ],
])("a table gives the same documents however it is saved: %s %#", async (name, content) => {
  const { documents } = await readFiles({ [name]: content });
  expect(documents.map(recordOf).map(({ id, text, metadata }) => ({ id, text, metadata }))).toEqual(NOTES);
});

test.each([
  ["text\nAda left, and Bo; too.\nBo ran.", ["Ada left, and Bo; too.", "Bo ran."]],
  ["part,remark\ntitle,Ada left.\nabstract,Bo ran.", ["Ada left.", "Bo ran."]],
  ["7,Ada left.\n8,Bo ran.", ["Ada left.", "Bo ran."]],
])(
  "a single column keeps its commas, and neither a cell that looks like a header nor a missing header costs a row: %#",
  async (content, texts) => {
    expect((await readFiles({ "a.csv": content })).documents.map((document) => recordOf(document).text)).toEqual(texts);
  },
);

test("the text's column can be chosen, in JSONL too", async () => {
  for (const files of [
    { "a.csv": "text,title\nAda left.,News" },
    { "a.jsonl": { text: "Ada left.", title: "News" } },
  ]) {
    const { documents } = await readFiles(files, { textColumn: "Title" });
    expect(recordOf(documents[0]!)).toMatchObject({ text: "News", metadata: { text: "Ada left." } });
    await expect(readFiles(files, { textColumn: "body" })).rejects.toThrow(
      'there is no column "body". Choose the text\'s column among "text", "title"',
    );
  }
});

test.each([
  ["id,text\n1,Ada left.\n2,Ada, Bo and Cy left.", "a.csv, row 3: it has 3 cells, but the table has 2"],
  ['id,text\n1,Ada left.\n2,"Bo left.\n3,Cy left.', "a.csv: in row 3, a double quote opens a cell and is never closed"],
])("a row that does not fit is named: %#", async (content, message) => {
  await expect(readFiles({ "a.csv": content })).rejects.toThrow(message);
});

test("rows of triplets find their words, the nearest of several, and add up by sentence", async () => {
  const text = '"Ada left Adacorp, then Ada founded Bolt."';
  const { documents } = await readFiles({
    "a.csv": `Sentence,Subject,Predicate,Object\n${text},Ada,founded,bolt\n${text},Ada,left,Adacorp`,
  });
  expect(documents.map(recordOf)).toMatchObject([
    {
      reviewed: false,
      triplets: [
        { head: { spans: [[23, 26]] }, relation: { text: "founded" }, tail: { text: "Bolt" } },
        { head: { spans: [[0, 3]] } },
      ],
    },
  ]);
});

test("relations that are not in the text are labels, and a table needs no text", async () => {
  const { documents, problems } = await readFiles({
    "a.csv": "text,head,relation,tail\nAda runs Acme.,Ada,employer,Acme Inc",
    "b.csv": "head,relation,tail\nBo,lives in,Oslo",
  });
  expect(documents.map(recordOf)).toMatchObject([
    { triplets: [{ label: "employer", tail: { text: "Acme Inc", spans: [] } }] },
    { text: "Bo lives in Oslo", triplets: [{ label: "lives in", tail: { spans: [[12, 16]] } }] },
  ]);
  expect(problems).toEqual([expect.stringContaining('a.csv, row 2: the tail "Acme Inc" is not in the text')]);
});

test("a missing confidence is none, an odd one is reported, and an odd status is never taken as accepted", async () => {
  const table = (...ends: string[]) => ({
    "a.csv": ["head,relation,tail,confidence,status", ...ends.map((end, n) => `A${n},likes,B,${end}`)].join("\n"),
  });
  const { documents, problems } = await readFiles(table("50%,Suggested", "NA,", "high,"));
  expect(documents.map((document) => recordOf(document).triplets![0])).toMatchObject([
    { confidence: 0.5, status: "suggested" },
    { confidence: undefined },
    {},
  ]);
  expect(problems).toEqual(['a.csv, row 4: the confidence "high" is not understood, and is left out.']);
  await expect(readFiles(table(",accepted", ",wrong"))).rejects.toThrow('row 3: the status "wrong"');
});

test("a formula stays text in CSV, and comes back without its guard", async () => {
  const triplet = {
    head: { spans: [[0, 8] as const] },
    tail: { spans: [[12, 14] as const] },
    label: "@is",
    attributes: { negated: true },
  };
  const { main, files } = await writeFiles("csv", {
    id: "+d",
    text: "=SUM(A1) is -1;=2",
    metadata: { "=key": "\t=1" },
    triplets: [triplet],
  });
  const [header, row] = parse(main, { bom: true });
  expect(row!.slice(0, 6)).toEqual(["'+d", "'=SUM(A1) is -1;=2", "'=SUM(A1)", "", "'-1", "'@is"]);
  expect([header!.at(-1), row!.at(-1)]).toEqual(["'=key", "'\t=1"]);
  expect(recordOf((await readFiles(files)).documents[0]!)).toMatchObject({
    id: "+d",
    text: "=SUM(A1) is -1;=2",
    metadata: { "=key": "\t=1" },
    triplets: [triplet],
  });
});
