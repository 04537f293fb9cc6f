// Times the built command from launch to exit: extraction with 10 and 80 labels, and quick retraining.
// npm run build && node bench/labels/speed.ts DATA_DIR
import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { seededRandom, shuffled } from "../../src/main/nn/random.ts";
import { type Run, tercet } from "../command.ts";
import { readConll04 } from "./datasets.ts";
import { fewRelIds, readFewRel, readFold, readProperties } from "./wikidata.ts";
import { datasetOf } from "./zero-shot-scores.ts";

const SENTENCES = 500;

const [data] = process.argv.slice(2);
if (!data) throw new Error("Usage: speed.ts DATA_DIR");
await using folder = await mkdtempDisposable(join(tmpdir(), "tercet-bench-"));

async function fileOf(name: string, lines: readonly string[]): Promise<string> {
  await writeFile(join(folder.path, name), `${lines.join("\n")}\n`);
  return join(folder.path, name);
}

function print(what: string, { seconds, megabytes }: Run): void {
  console.log(
    `${what}: ${seconds.toFixed(1)} s, ${(SENTENCES / seconds).toFixed(1)} sentences/s, ${Math.round(megabytes)} MB`,
  );
}

// Every one of these sentences holds a label, which is the most work for the verifier.
const { labelSet, sentences } = datasetOf(readFewRel(data), readFold(data, 0), readProperties(data), false);
const text = await fileOf(
  "text.txt",
  shuffled(sentences, seededRandom(1))
    .slice(0, SENTENCES)
    .map((sentence) => sentence.text),
);
for (const names of [labelSet.labels.map(({ name }) => name), [...fewRelIds(data).keys()]]) {
  print(
    `Extraction with ${names.length} labels`,
    await tercet("extract", "--lines", "--labels", await fileOf("labels.txt", names), text),
  );
}

const documents = readConll04(data, "train")
  .sentences.slice(0, SENTENCES)
  .map(({ text: words, accepted, mentions }) => {
    const mention = (span: readonly number[]): object => ({
      spans: [span],
      type: mentions.find((each) => each.span === span)?.type,
    });
    return JSON.stringify({
      text: words,
      reviewed: true,
      triplets: accepted.map(({ head, tail, label }) => ({ head: mention(head), tail: mention(tail), label })),
    });
  });
const project = join(folder.path, "project");
await tercet("import", project, await fileOf("reviewed.jsonl", documents));
const run = await tercet("train", project);
print(`${run.output}Quick retraining`, run);
print(
  "Extraction with that version",
  await tercet(
    "extract",
    "--lines",
    "--project",
    project,
    await fileOf(
      "news.txt",
      [...readConll04(data, "dev").sentences, ...readConll04(data, "train").sentences.toReversed()]
        .slice(0, SENTENCES)
        .map((sentence) => sentence.text),
    ),
  ),
);
