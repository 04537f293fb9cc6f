// Times `tercet train` from launch to exit, encoding included, on 200 reviewed sentences beside 200 unreviewed ones.
// npm run build && node bench/retraining.ts DATA_DIR [--thorough]
import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { toOffsets } from "../src/main/extraction/pieces.ts";
import { IMPLIED_RELATION } from "../src/shared/extraction.ts";
import { tercet } from "./command.ts";
import { readCycleOie } from "./starter/data.ts";

const REVIEWED = 200;

const [data, ...options] = process.argv.slice(2);
if (!data) throw new Error("Usage: retraining.ts DATA_DIR [--thorough]");
// IMoJIE's facts stand in for corrections: the starter has not seen them, and they follow other conventions.
// Without characters beyond 16 bits, our offsets are also code points.
const lessons = readCycleOie(data, "imojie-2147.tsv").filter(
  ({ sentence }) => !/[\u{10000}-\u{10FFFF}]/u.test(sentence),
);
const documents = lessons.slice(0, 2 * REVIEWED).map(({ sentence: text, piece, triplets }, index) => {
  if (index >= REVIEWED) return { text };
  const records = triplets
    .map((triplet) => toOffsets(piece, triplet))
    .map(({ head, relation, tail }) => ({
      head: { spans: [head] },
      relation: relation ? { spans: [relation] } : { text: IMPLIED_RELATION, spans: [] },
      tail: { spans: tail ? [tail] : [] },
    }));
  return { text, reviewed: true, triplets: records };
});

await using folder = await mkdtempDisposable(join(tmpdir(), "tercet-bench-"));
const [file, project] = [join(folder.path, "corrected.jsonl"), join(folder.path, "project")];
await writeFile(
  file,
  documents.map((document) => `${JSON.stringify(document)}\n`),
);
await tercet("import", project, file);
const { output, seconds, megabytes } = await tercet("train", project, ...options);
console.log(`${output}${seconds.toFixed(1)} s, ${Math.round(megabytes)} MB`);
