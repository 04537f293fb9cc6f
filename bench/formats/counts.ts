// Imports each file that a SOURCES.md under FOLDER lists, and compares with the counts that it gives in bold:
// node bench/formats/counts.ts FOLDER
import { globSync, mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { importInputs } from "../../src/main/api/import/import.ts";
import { Workspace } from "../../src/main/api/workspace.ts";
import { fileInput } from "../../src/main/formats/input.ts";
import { documentsOf } from "../../src/main/project/documents.ts";
import { Project } from "../../src/main/project/project.ts";
import { type Phrase, spansKey } from "../../src/shared/phrase.ts";
import type { Sentence } from "../../src/shared/sentence.ts";
import type { Triplet } from "../../src/shared/triplet.ts";

/** These are models for exports, and hold no annotations. */
const NOT_IMPORTED = new Set(["turtle", "neo4j-csv"]);

/** What an import of the file gives, under the words that the counts use. */
async function measure(path: string): Promise<Record<string, number>> {
  using home = mkdtempDisposableSync(join(tmpdir(), "tercet-"));
  await using project = await Project.create(join(home.path, "project"));
  const { problems } = await importInputs(new Workspace(project), [await fileInput(path)], {}, {});
  using snapshot = project.snapshot();
  const documents = await Array.fromAsync(documentsOf(snapshot));
  const sentences = documents.flatMap((document) => document.sentences);
  const triplets = sentences.flatMap((sentence) => sentence.triplets);
  const keysOf = (phrasesOf: (sentence: Sentence) => readonly Phrase[]): Set<string> =>
    new Set(
      sentences.flatMap((sentence) => phrasesOf(sentence).map((phrase) => sentence.document + spansKey(phrase.spans))),
    );
  const ends = keysOf((sentence) => sentence.triplets.flatMap(({ head, tail }) => [head, tail]));
  const spans = ends.union(keysOf(({ mentions }) => mentions));
  const { labels, types } = project.state.settings.schema;
  const isReversed = ({ head, tail }: Triplet): boolean => head.spans[0]![0] > tail.spans[0]![0];
  const negatives = sentences.filter((sentence) => sentence.reviewed && sentence.triplets.length === 0).length;
  const content = readFileSync(path, "utf8");
  // SemEval names each label once for each direction, and has one name for no relation.
  const names = !content.includes("(e1,e2)")
    ? labels.length
    : new Set(triplets.map((triplet) => `${triplet.label} ${isReversed(triplet)}`)).size || 2 * labels.length + 1;
  const repeats = problems.filter((problem) => problem.includes("kept once")).length;
  const linked = new Set(sentences.flatMap(({ mentions }) => mentions.map(({ entity }) => entity))).size;
  // An entity whose every span is listed under an earlier one is that entity.
  const doubled = content.includes("vertexSet") ? countDoubledEntities(content) : 0;
  if (repeats + doubled > 0)
    console.log(`  (counting ${repeats} repeated triplets and ${doubled} doubled entities, each kept once)`);
  return {
    document: documents.length,
    "distinct sentence": documents.length,
    sentence: sentences.length,
    accepted: documents.filter((document) => document.sentences.every(({ reviewed }) => reviewed)).length,
    instance: triplets.length + negatives,
    span: spans.size,
    "distinct span": spans.size,
    "mention list": 2 * triplets.length + spans.size - ends.size,
    entity: linked + doubled,
    relation: triplets.length + repeats,
    "labelled triplet": triplets.filter(({ label }) => label).length,
    unlabelled: triplets.filter(({ label }) => !label).length,
    reversed: triplets.filter((triplet) => triplet.head.spans[0] && isReversed(triplet)).length,
    negative: negatives,
    Other: negatives,
    ...Object.fromEntries(["relation type", "relation name", "relation label", "label"].map((words) => [words, names])),
    "entity type": types.length,
    "span label": types.length,
  };
}

function countDoubledEntities(content: string): number {
  const documents = JSON.parse(content) as { vertexSet: { sent_id: number; pos: number[] }[][] }[];
  return documents.flatMap(({ vertexSet }) => {
    const keys = vertexSet.map((vertices) => vertices.map(({ sent_id, pos }) => [sent_id, ...pos].join()));
    return keys.filter((own, index) => own.every((key) => keys.slice(0, index).flat().includes(key)));
  }).length;
}

let [files, compared, wrong] = [0, 0, 0];
for (const sources of globSync(join(process.argv[2]!, "*", "SOURCES.md")).sort()) {
  const folder = dirname(sources);
  if (NOT_IMPORTED.has(basename(folder))) continue;
  for (const [, name, stated] of readFileSync(sources, "utf8").matchAll(/^- `([^`]+)`.*?\*\*(.+?)\*\*/gm)) {
    console.log(`${basename(folder)}/${name}`);
    const measured = await measure(join(folder, name!));
    const results = Array.from(
      stated!.replace("entities", "entity").matchAll(/(\d+) ([A-Za-z ]+?)s?(?= ?[,;(+=)]|$)/g),
    ).flatMap(([, count, words]) => {
      const found = measured[words!];
      return found === undefined ? [] : [{ words, count: Number(count), found }];
    });
    if (results.length === 0) throw new Error(`No count is understood in "${stated}".`);
    console.log(
      `  ${results.map(({ words, count, found }) => `${words}: ${found}${found === count ? "" : ` BUT EXPECTED ${count}`}`).join(", ")}`,
    );
    files++;
    compared += results.length;
    wrong += results.filter(({ count, found }) => count !== found).length;
  }
}
console.log(`${files} files, ${compared} counts, ${wrong} wrong.`);
if (files === 0 || wrong > 0) process.exitCode = 1;
