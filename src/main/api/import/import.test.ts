import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import type { ImportOptions, Source } from "../../../shared/contract/documents.ts";
import { finish } from "../../../shared/contract/job.ts";
import type { Files } from "../../formats/test-formats.ts";
import { zipOf } from "../../formats/test-office.ts";
import { at, founding, shown, TestCore, tripletIn } from "../test-core.ts";

const B = "Ada founded Acme.";

function sourcesOf(files: Files): Source[] {
  return Object.entries(files).map(([name, content]) => {
    const part =
      content instanceof Uint8Array
        ? new Uint8Array(content)
        : typeof content === "string"
          ? content
          : JSON.stringify(content);
    return { kind: "file", file: new File([part], name) };
  });
}

const importFiles = ({ client }: TestCore, files: Files, options: ImportOptions = {}) =>
  finish(client.documents.import({ sources: sourcesOf(files), ...options }));
const schemaOf = async ({ client }: TestCore) => (await client.projects.current())!.schema;

const doccano = (text: string, type: string) => ({
  text,
  entities: ["Ada", "Acme"].map((words, id) => ({
    id,
    label: "THING",
    start_offset: at(text, words)[0][0],
    end_offset: at(text, words)[0][1],
  })),
  relations: [{ from_id: 0, to_id: 1, type }],
});
const fewrel = (word: string) => ({
  tokens: [word, "founded", "Acme"],
  h: ["x", word, [[0]]],
  t: ["acme", "Q2", [[2]]],
});

test("annotations join the document that has their text, once, as one undo step", async () => {
  const text = `Hi. ${B}`;
  const core = await TestCore.with({ id: "notes.txt", text });
  const before = await core.exported();
  expect(await importFiles(core, { "a.jsonl": doccano(text, "founded") })).toMatchObject({
    documents: 0,
    updated: 1,
    triplets: 1,
    labels: 1,
    types: 1,
  });
  expect(await core.sentences()).toMatchObject([
    { reviewed: {} },
    { header: { name: "notes.txt" }, triplets: [{ label: "founded" }] },
  ]);
  expect(await importFiles(core, { "b.jsonl": doccano(text, "founded") })).toMatchObject({
    updated: 0,
    duplicates: 1,
    triplets: 0,
  });
  await core.client.edits.undo();
  expect(await core.exported()).toBe(before);
});

test("an import settles a suggestion, but changes no decision and does not bring back what was corrected", async () => {
  const triplets = ["Ada|founded|Acme", "Acme|founded|Ada", "Ada|founded|"].map((words) => tripletIn(B, words));
  const core = await TestCore.with({
    id: "b",
    text: B,
    triplets: [
      { ...triplets[0]!, status: "suggested" },
      { ...triplets[1]!, status: "rejected" },
    ],
  });
  const report = await core.import({ id: "b", text: B, triplets });
  expect([report.triplets, report.problems]).toEqual([2, [expect.stringContaining("b: 1 annotation kept as before")]]);
  expect(shown(await core.sentence())).toEqual([
    "rejected Acme|founded|Ada",
    "accepted Ada|founded|Acme",
    "accepted Ada|founded|",
  ]);

  await core.import(founding("c"));
  await core.apply(1, { kind: "swap", triplet: (await core.sentence(1)).triplets[0]!.id });
  expect(await core.import(founding("c"))).toMatchObject({ triplets: 0, duplicates: 1 });
});

test("a triplet whose label was renamed does not come back under the old name", async () => {
  const core = await TestCore.with(founding("a", { label: "P112" }));
  await finish(core.client.schema.rename({ list: "labels", name: "P112", to: "founder" }));
  expect(await core.import(founding("a", { label: "P112" }))).toMatchObject({
    triplets: 0,
    labels: 0,
    problemCount: 1,
  });
});

test("records about one sentence add up, however far apart they are and wherever a document's shards end", async () => {
  const core = await TestCore.with("Hi.");
  const many = Array.from({ length: 2500 }, (_, n) => fewrel(`P${n}`));
  const files = { "a.json": { founded: many }, "b.json": { owns: many.filter((_, n) => n % 100 === 0) } };
  expect(await importFiles(core, files)).toMatchObject({ documents: 2500, triplets: 2525, updated: 0 });
  expect(await core.sentences({ label: "owns" })).toHaveLength(25);

  const text = `${B} `.repeat(2500);
  const spans = (n: number, from: number, to: number) => ({ spans: [[18 * n + from, 18 * n + to] as const] });
  await core.import({ id: "long", text });
  await core.import({
    id: "long",
    text,
    triplets: [0, 1200, 2499].map((n) => ({ head: spans(n, 0, 3), tail: spans(n, 12, 16), label: "far" })),
  });
  expect((await core.sentences({ label: "far" })).map(({ start }) => start / 18)).toEqual([0, 1200, 2499]);
});

test("predictions can be edited at once, are not reviewed even on request, and do not leave as gold", async () => {
  const core = await TestCore.with("Hi.");
  const result = [
    ...[
      [0, 3],
      [12, 16],
    ].map(([start, end], id) => ({ id, type: "labels", value: { start, end, labels: ["X"] } })),
    { type: "relation", from_id: 0, to_id: 1, labels: ["founded"] },
  ];
  await importFiles(
    core,
    { "a.json": [1, 2, 3].map(() => ({ data: { text: B }, predictions: [{ result }] })) },
    { reviewed: true },
  );
  expect((await core.client.projects.current())!.counts).toMatchObject({
    reviewed: 0,
    triplets: { suggested: 3, accepted: 0 },
  });
  const plan = () => core.client.documents.planExport({ format: "spert", name: "a.json" });
  expect((await plan()).triplets).toBe(0);
  await core.apply(1, { kind: "accept", triplet: (await core.sentence(1)).triplets[0]!.id });
  expect((await plan()).triplets).toBe(1);
});

test("a list of names gives ids their names, and defines only the labels in use", async () => {
  const core = await TestCore.with("Hi.");
  const data = { "data.json": { P112: [fewrel("Ada")] } };
  await importFiles(core, { ...data, "pid2name.json": { P112: ["founder of", "who began it"], P17: ["country", ""] } });
  expect((await schemaOf(core)).labels).toEqual([
    { name: "founder of", description: "who began it", externalId: "P112" },
  ]);
  expect(await importFiles(core, data)).toMatchObject({ triplets: 0, labels: 0 });
  const [batch] = await Array.fromAsync(await core.client.documents.download({ format: "fewrel", name: "a.json" }));
  expect(Object.keys(JSON.parse(batch!.pieces[0]!.text))).toEqual(["P112"]);
});

test.each([
  [
    "types.json",
    { entities: { PER: { verbose: "Person" } }, relations: { knows: { symmetric: true } } },
    { types: [{ name: "PER", description: "Person" }], labels: [{ name: "knows", symmetric: true }] },
  ],
  ["rel2id.json", { Other: 0, "Cause(e1,e2)": 1, "Cause(e2,e1)": "2" }, { labels: [{ name: "Cause" }] }],
  [
    "config.xml",
    '<View><Labels><Label value="A &amp; B" background="red"/></Labels><Relation value="r"/></View>',
    { types: [{ name: "A & B", colour: "red" }], labels: [{ name: "r" }] },
  ],
  [
    "annotation.conf",
    "[entities]\n# who\nPER\n\tORG\n[relations]\nin Arg1:PER, Arg2:ORG\nin Arg1:ORG, Arg2:ORG\n[events]\nDie Who:PER\n[attributes]\nSure Arg:<ENTITY>, Value:High|Low",
    {
      types: [{ name: "PER" }, { name: "ORG" }],
      labels: [{ name: "in", headTypes: ["PER", "ORG"], tailTypes: ["ORG"] }],
      attributes: [{ kind: "choice", choices: ["High", "Low"] }],
    },
  ],
])("%s defines labels", async (name, content, schema) => {
  const core = await TestCore.with("Hi.");
  await importFiles(core, { [name]: content });
  await core.reopen();
  expect(await schemaOf(core)).toMatchObject(schema);
});

test.each([
  ['\n{"a": 0,\n"b": 1,\n"c" 2,\n"d": 3}\n', 4],
  ['{\r\n"a": 0,\r\n"b": x,\r\n"c": 2\r\n}', 3],
  ['{"a": 0,\n"b: 1,\n"c": 2}', 2],
  ['{"a": 0,\n"b": 1\n\n', 2],
])("a broken file of labels is reported at its faulty line: %j", async (content, line) => {
  const core = await TestCore.with("Hi.");
  const files = { "notes.txt": "Ada founded Acme.", "rel2id.json": content };
  const fault = `rel2id.json, line ${line}: the JSON is broken`;
  await expect(importFiles(core, files)).rejects.toThrow(fault);
  await expect(importFiles(core, { "rel2id.json": content }, { format: "labels" })).rejects.toThrow(fault);
  expect(await importFiles(core, files, { skipFaulty: true })).toMatchObject({
    documents: 1,
    problems: [expect.stringContaining(fault)],
  });
});

test("a folder is read in order with its archives, and what is left out is named", async () => {
  const core = await TestCore.with("Hi.");
  const folder = join(core.home, "corpus");
  const files = {
    "10.txt": "Ten.",
    "2.md": "Two.",
    "sub/a.txt": B,
    "sub/a.ann": "T1\tPER 0 3\tAda",
    ".hidden.txt": "No.",
    "empty.txt": "",
    "photo.png": "x",
    "bad.jsonl": "{",
    "z.zip": zipOf({ "kim.jsonl": JSON.stringify(doccano(B, "runs")) }),
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const sources: Source[] = [{ kind: "path", path: folder }];
  await expect(finish(core.client.documents.import({ sources }))).rejects.toThrow("bad.jsonl, line 1");
  const { problems } = await finish(core.client.documents.import({ sources, skipFaulty: true }));
  expect(problems.join()).toMatch(/photo\.png.*bad\.jsonl.*empty\.txt/);
  expect(await core.sentences()).toMatchObject([
    {},
    { text: "Two." },
    { text: "Ten." },
    { header: { name: "sub/a.txt" }, mentions: [{}] },
    { triplets: [{ label: "runs" }] },
  ]);
});

test("a preview needs no project, and shows formats, columns and faults", async () => {
  const { client } = new TestCore();
  const seen = await client.documents.preview({
    sources: sourcesOf({ "a.csv": "title,body\nNews,Bo left.", "b.jsonl": doccano(B, "runs"), "c.pdf": "x" }),
  });
  expect(seen).toMatchObject({
    files: [{ format: "csv" }, { format: "doccano" }, { format: "pdf", fault: expect.stringContaining("c.pdf") }],
    isWhole: true,
    documents: 2,
    triplets: 1,
    labels: ["runs"],
    columns: ["title", "body"],
    textColumn: "body",
    samples: [{ text: B }, { text: "Bo left." }],
  });
  expect(await client.projects.recent()).toEqual([]);
});
