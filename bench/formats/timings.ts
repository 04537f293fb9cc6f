// Times the built command on made-up sentences, exporting to each format and importing the result:
// node bench/formats/timings.ts SENTENCES [FORMAT…]
import { createWriteStream, mkdtempDisposableSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { DocumentRecord, MentionRecord } from "../../src/main/formats/jsonl-record.ts";
import { seededRandom } from "../../src/main/nn/random.ts";
import { EXPORT_FORMATS, type ExportFormat, IMPORT_FORMATS, keysOf } from "../../src/shared/formats.ts";
import { type Run, tercet } from "../command.ts";
import { nameOf } from "../core/large-project.ts";

/** Each is a reviewed document of one sentence, with about 20 words, three typed mentions and two labelled triplets. */
function* linesOf(sentences: number): Generator<string> {
  const random = seededRandom(1);
  for (let index = 0; index < sentences; index++) {
    const [person, company, town] = [
      `${nameOf(2, random)} ${nameOf(2, random)}`,
      `${nameOf(3, random)} Works`,
      nameOf(3, random),
    ];
    const text = `In the spring of ${index}, ${person} founded ${company}, which is based in the small town of ${town}.`;
    const mention = (words: string, type: string): MentionRecord => {
      const start = text.lastIndexOf(words);
      return { spans: [[start, start + words.length]], type };
    };
    const triplets = [
      { head: mention(person, "PER"), tail: mention(company, "ORG"), label: "founder of" },
      { head: mention(company, "ORG"), tail: mention(town, "LOC"), label: "based in" },
    ];
    yield `${JSON.stringify({ id: `d${index}`, text, reviewed: true, triplets } satisfies DocumentRecord)}\n`;
  }
}

const sentences = Number(process.argv[2]);
const formats = process.argv.length > 3 ? (process.argv.slice(3) as ExportFormat[]) : keysOf(EXPORT_FORMATS);
using home = mkdtempDisposableSync(join(tmpdir(), "tercet-"));
const [source, project, copy] = ["source.jsonl", "project", "copy"].map((name) => join(home.path, name)) as [
  string,
  string,
  string,
];
await pipeline(linesOf(sentences), createWriteStream(source));
await tercet("import", project, source);

/** The figures of a run, which must have handled every triplet. */
function figures({ output, seconds, megabytes }: Run): string {
  if (!output.includes(` ${(2 * sentences).toLocaleString("en")} triplets`))
    throw new Error(`Triplets are missing: ${output}`);
  return `${seconds.toFixed(1)} s, ${Math.round(megabytes)} MB`;
}

for (const format of formats) {
  const out = join(home.path, format + (EXPORT_FORMATS[format].extension ?? ""));
  const exported = figures(await tercet("export", project, "--format", format, "--out", out));
  const imported = format in IMPORT_FORMATS ? figures(await tercet("import", copy, out)) : "";
  console.log(`| ${EXPORT_FORMATS[format].title} | ${imported} | ${exported} |`);
  for (const path of [out, copy]) rmSync(path, { recursive: true, force: true });
}
