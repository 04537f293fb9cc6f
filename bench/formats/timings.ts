// Times the built command on made-up sentences, exporting to each format and importing the result:
// node bench/formats/timings.ts SENTENCES PER_DOCUMENT [FORMAT…]
import { createWriteStream, mkdtempDisposableSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { MentionRecord, TripletRecord } from "../../src/main/formats/jsonl-record.ts";
import { seededRandom } from "../../src/main/nn/random.ts";
import { EXPORT_FORMATS, type ExportFormat, IMPORT_FORMATS, keysOf } from "../../src/shared/formats.ts";
import { type Run, tercet } from "../command.ts";
import { nameOf } from "../core/large-project.ts";

/** Each sentence is reviewed, and has about 20 words, three typed mentions and two labelled triplets. */
function* linesOf(sentences: number, perDocument: number): Generator<string> {
  const random = seededRandom(1);
  for (let first = 0; first < sentences; first += perDocument) {
    let text = "";
    const triplets: TripletRecord[] = [];
    function write(before: string, words: string, type: string): MentionRecord {
      text += before + words;
      return { spans: [[text.length - words.length, text.length]], type };
    }
    for (let index = first; index < Math.min(sentences, first + perDocument); index++) {
      const person = write(`In the spring of ${index}, `, `${nameOf(2, random)} ${nameOf(2, random)}`, "PER");
      const company = write(" founded ", `${nameOf(3, random)} Works`, "ORG");
      const town = write(", which is based in the small town of ", nameOf(3, random), "LOC");
      text += ". ";
      triplets.push(
        { head: person, tail: company, label: "founder of" },
        { head: company, tail: town, label: "based in" },
      );
    }
    yield `${JSON.stringify({ id: `d${first}`, text: text.trimEnd(), reviewed: true, triplets })}\n`;
  }
}

const [sentences, perDocument] = [Number(process.argv[2]), Number(process.argv[3])];
const formats = process.argv.length > 4 ? (process.argv.slice(4) as ExportFormat[]) : keysOf(EXPORT_FORMATS);
using home = mkdtempDisposableSync(join(tmpdir(), "tercet-"));
const [source, project, copy] = ["source.jsonl", "project", "copy"].map((name) => join(home.path, name)) as [
  string,
  string,
  string,
];
await pipeline(linesOf(sentences, perDocument), createWriteStream(source));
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
