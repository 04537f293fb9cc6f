// Exports awkward text and any given files, and has readers that are not Tercet's load the result:
// node bench/formats/readers.ts PYTHON NEO4J_ADMIN [FILE…]
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { DocumentRecord } from "../../src/main/formats/jsonl-record.ts";
import { EXPORT_FORMATS, type ExportFormat } from "../../src/shared/formats.ts";
import { tercet } from "../command.ts";

const FORMATS: readonly ExportFormat[] = ["label-studio", "prodigy", "brat", "opennre", "csv", "turtle", "huggingface"];
const AWKWARD = ["👩‍🔬", "e\u0301te\u0301", "你好", "שלום", "=SUM(A1)", 'Acme "La\\bs"', "Acme\n  Labs", "a;b, c", "<&>"];

function awkwardDocument(head: string, index: number): DocumentRecord {
  const tail = AWKWARD[(index + 1) % AWKWARD.length]!;
  const length = (text: string): number => Array.from(text).length;
  const text = `😀 ${head} met ${tail}`;
  const ends = {
    head: { spans: [[2, 2 + length(head)] as const], type: "a type" },
    tail: { spans: [[length(text) - length(tail), length(text)] as const] },
  };
  const triplets = [
    { ...ends, label: `per:${head.replaceAll(/\s+/g, " ")}` },
    { ...ends, label: "met", status: index % 2 ? ("suggested" as const) : null },
  ];
  return { id: `awkward ${index}`, text, sentences: [{ span: [0, length(text)] }], metadata: { index }, triplets };
}

const [python, neo4jAdmin, ...files] = process.argv.slice(2);
using home = mkdtempDisposableSync(join(tmpdir(), "tercet-"));
const [project, awkward] = [join(home.path, "project"), join(home.path, "awkward.jsonl")];
writeFileSync(awkward, AWKWARD.map((head, index) => JSON.stringify(awkwardDocument(head, index))).join("\n"));
await tercet("import", project, awkward, ...files);

async function exportAs(format: ExportFormat, ...options: string[]): Promise<{ out: string; count: number }> {
  const out = join(home.path, format + (EXPORT_FORMATS[format].extension ?? ""));
  const { output } = await tercet(
    "export",
    project,
    "--format",
    format,
    "--out",
    out,
    ...options,
    "--status",
    "accepted",
    "suggested",
  );
  return { out, count: Number(/([\d,]+) triplets/.exec(output)![1]!.replaceAll(",", "")) };
}

// Tokens and line breaks change the spacing, and nothing else.
const keyOf = (...ends: string[]): string => ends.join("|").replaceAll(/\s/g, "");
const records = readFileSync((await exportAs("jsonl")).out, "utf8")
  .trim()
  .split("\n");
const known = new Set(
  records.flatMap((line) =>
    (JSON.parse(line) as DocumentRecord).triplets!.map(({ head, tail }) => keyOf(head.text!, tail.text!)),
  ),
);

for (const format of FORMATS) {
  const { out, count } = await exportAs(format, ...(format === "huggingface" ? ["--split", "80/10/10"] : []));
  const env = {
    ...process.env,
    HF_HUB_OFFLINE: "1",
    HF_HOME: join(home.path, "cache"),
    HF_DATASETS_DISABLE_PROGRESS_BARS: "1",
  };
  const printed = execFileSync(python!, [join(import.meta.dirname, "readers.py"), format, out], {
    env,
    maxBuffer: 1e9,
  });
  const read = JSON.parse(printed.toString()) as string[][];
  // A graph names its nodes after their entities, so only the awkward words can be looked up there.
  const checked = format === "turtle" ? read.filter((ends) => ends.every((end) => AWKWARD.includes(end))) : read;
  const strange = checked.filter((ends) => !known.has(keyOf(...ends))).length;
  console.log(
    `${format}: ${count} written, ${read.length} read, ${checked.length - strange} of ${checked.length} with the right words`,
  );
  if (read.length !== count || strange > 0 || checked.length < 2 * AWKWARD.length) process.exitCode = 1;
}

const { out } = await exportAs("neo4j");
const tables = ["nodes", "relationships"].map((kind) => ({ kind, path: join(out, `${kind}.csv`) }));
const loaded = execFileSync(
  neo4jAdmin!,
  [
    "database",
    "import",
    "full",
    ...tables.map(({ kind, path }) => `--${kind}=${path}`),
    "--overwrite-destination",
    "tercet-check",
  ],
  { cwd: home.path },
).toString();
for (const { kind, path } of tables) {
  const written = readFileSync(path, "utf8").trim().split("\n").length - 1;
  const read = Number(new RegExp(String.raw`Imported:[^]*?(\d+) ${kind}`).exec(loaded)?.[1]);
  console.log(`neo4j: ${written} ${kind} written, ${read} read`);
  if (read !== written) process.exitCode = 1;
}
