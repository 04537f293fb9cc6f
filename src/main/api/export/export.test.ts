import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { ExportOptions } from "../../../shared/contract/documents.ts";
import { finish } from "../../../shared/contract/job.ts";
import type { DocumentRecord } from "../../formats/jsonl-record.ts";
import { filesUnder } from "../../project/test-folder.ts";
import { at, founding, TestCore, tripletIn } from "../test-core.ts";

async function exported({ client }: TestCore, options: Partial<ExportOptions>) {
  const files: Record<string, string> = {};
  const report = await finish(client.documents.download({ format: "jsonl", name: "out", ...options }), ({ pieces }) => {
    for (const { file, text } of pieces) files[file] = (files[file] ?? "") + text;
  });
  const records = (file = "out") =>
    files[file]!.split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line) as DocumentRecord);
  return { files, report, records };
}

const visits = (count: number) =>
  Array.from({ length: count }, (_, n) => ({
    id: `v${n}`,
    text: `Visit ${n} went well. No pain.`,
    metadata: { patient: `P${n % 20}` },
  }));

test("a filter cuts out its sentences with those that their triplets reach, and what it thins is not reviewed", async () => {
  const text = "😀 Hi. Ada ran. She founded Acme and owns Bolt. Bye.";
  const shift = (words: string) => ({ spans: at(text, words).map(([start, end]) => [start - 1, end - 1] as const) });
  const triplets = [
    { head: shift("Ada"), tail: shift("Acme"), label: "founded" },
    { head: shift("She"), tail: shift("Bolt"), label: "owns" },
  ];
  const core = await TestCore.with({ id: "d", text, reviewed: true, triplets }, founding("other"));
  const { records } = await exported(core, { filter: { label: "founded" } });
  expect(records()).toMatchObject([
    {
      id: "d@6",
      text: "Ada ran. She founded Acme and owns Bolt.",
      reviewed: false,
      triplets: [{ head: { text: "Ada", spans: [[0, 3]] } }],
    },
  ]);
});

test("splits follow their shares and their seed, and keep a patient together", async () => {
  const core = await TestCore.with(...visits(100));
  const split = { shares: [80, 10, 10] as [number, number, number], seed: 1, by: "patient" };
  const { files, report, records } = await exported(core, { split });
  const patients = ["train", "dev", "test"].map(
    (name) => new Set(records(`out/${name}.jsonl`).map(({ metadata }) => metadata!.patient)),
  );
  expect([patients.map(({ size }) => size), report.splits!.map(({ documents }) => documents)]).toEqual([
    [16, 2, 2],
    [80, 10, 10],
  ]);
  expect(new Set(patients.flatMap((some) => [...some])).size).toBe(20);
  expect((await exported(core, { split })).files).toEqual(files);
  expect((await exported(core, { split: { ...split, seed: 2 } })).files).not.toEqual(files);
  await expect(exported(core, { split: { ...split, by: "ward" } })).rejects.toThrow('No document to export has "ward"');
});

test("sentences that repeat across splits are reported, and can be dropped from dev and test", async () => {
  const core = await TestCore.with(...visits(3));
  const split = { shares: [98, 1, 1] as [number, number, number], seed: 1 };
  expect((await exported(core, { split })).report.repeats).toEqual({ count: 2, examples: ["no pain."] });
  const { records } = await exported(core, { split: { ...split, dropRepeats: true } });
  const texts = ["train", "dev", "test"].map((name) => records(`out/${name}.jsonl`)[0]!.text.replace(/\d/, "N"));
  expect(texts).toEqual(["Visit N went well. No pain.", "Visit N went well.", "Visit N went well."]);
});

test("offsets leave without a word of the text, and come back to a project that has it", async () => {
  const text = "Zebedee has gout.";
  const history = [{ annotator: "a", time: "t", action: "revise" as const, before: { head: "Zebedee has" } }];
  const triplet = tripletIn(text, "Zebedee|has|gout", {
    label: "ill",
    attributes: { negated: true, quote: "gout" },
    history,
  });
  const core = await TestCore.with({
    id: "d",
    text,
    metadata: { who: "Zebedee" },
    entities: [{ id: "Zebedee", name: "Zebedee" }],
    sentences: [{ span: [0, 17], note: "gout?" }],
    triplets: [{ ...triplet, head: { ...triplet.head, entity: "Zebedee" } }],
  });
  const { files, records } = await exported(core, { format: "offsets" });
  expect(files.out).not.toMatch(/Zebedee|gout|has/);

  const other = await TestCore.with("Hi.");
  await expect(other.import(...records())).rejects.toThrow("Import the text first");
  await other.import({ id: "under another name", text });
  await other.import(...records());
  expect((await other.sentence(1)).triplets).toMatchObject([
    { head: { text: "Zebedee" }, label: "ill", attributes: { negated: true } },
  ]);
});

test("a dataset's card counts labels, origins and reviewers", async () => {
  const core = await TestCore.with(
    founding("a", { label: "a|b" }),
    founding("b", { origin: "synthetic" }),
    founding("c", { status: "rejected" }),
  );
  await core.client.settings.set({ annotator: "Kim" });
  await core.apply(0, { kind: "review", accept: [], reject: [] });
  const card = (await exported(core, { format: "huggingface", licence: "mit" })).files["out/README.md"]!;
  for (const line of [
    'license: "mit"',
    "| train | 3 | 3 | 2 |",
    "| a\\|b | 1 |",
    "| synthetic | 1 | 50.0% |",
    "| Kim | 1 |",
  ])
    expect(card).toContain(line);
});

test("the file beside an export is replaced only with leave of its own", async () => {
  const core = await TestCore.with(founding("a"));
  const folder = join(core.home, "out");
  mkdirSync(folder);
  writeFileSync(join(folder, "a.types.json"), "mine");
  const save = (replace: "named" | "all") =>
    finish(core.client.documents.export({ format: "spert", path: join(folder, "a.json"), replace }));
  await expect(save("named")).rejects.toMatchObject({ code: "file-exists" });
  expect(filesUnder(folder)).toEqual({ "a.types.json": "mine" });
  await save("all");
  expect(JSON.parse(readFileSync(join(folder, "a.types.json"), "utf8")).relations).toHaveProperty("founded");
});

test("a folder replaces only an export like itself, and brat gives back its names", async () => {
  const core = await TestCore.with(founding("a", { label: "org:founded by" }));
  const path = join(core.home, "brat");
  const save = (replace?: "all") => finish(core.client.documents.export({ format: "brat", path, replace }));
  await save();
  await expect(save()).rejects.toMatchObject({ code: "file-exists" });
  await save("all");
  const other = await TestCore.with("Ada founded Acme.");
  await finish(other.client.documents.import({ sources: [{ kind: "path", path }] }));
  expect((await other.sentences()).flatMap(({ triplets }) => triplets)).toMatchObject([{ label: "org:founded by" }]);
  expect((await other.client.projects.current())!.schema.labels).toHaveLength(1);

  writeFileSync(join(path, "thesis.txt"), "mine");
  await expect(save("all")).rejects.toThrow("thesis.txt");
  expect([filesUnder(path)["thesis.txt"], readdirSync(core.home).filter((name) => name.startsWith("."))]).toEqual([
    "mine",
    [],
  ]);
});

test("a cancelled export leaves nothing behind", async () => {
  const core = await TestCore.with(...visits(5000));
  const folder = join(core.home, "out");
  mkdirSync(folder);
  const controller = new AbortController();
  const job = core.client.documents.export(
    { format: "brat", path: join(folder, "brat") },
    { signal: controller.signal },
  );
  await expect(finish(job, () => controller.abort())).rejects.toThrow(/abort/);
  await expect.poll(() => readdirSync(folder)).toEqual([]);
});
