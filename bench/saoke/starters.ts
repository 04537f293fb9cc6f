// What spans can reach on SAOKE, and what the starters find there without having seen any Chinese.
// node bench/saoke/starters.ts SAOKE_FILE dev|test
import { startModels } from "../../src/main/cli/models.ts";
import { paths } from "../../src/main/paths.ts";
import { DEFAULT_PLAYS } from "../../src/shared/extraction.ts";
import { readSaoke } from "./data.ts";
import { percentages, questionsOf, saokeScorer } from "./exercises.ts";
import { bestFacts } from "./spans.ts";

const [file, split] = process.argv.slice(2);
if (!file || (split !== "dev" && split !== "test")) throw new Error("Usage: starters.ts SAOKE_FILE dev|test");
const sentences = readSaoke(file)[split];
const plain = questionsOf(sentences, []);

const table: Record<string, object> = {};
for (const [name, questions] of Object.entries({ Ceiling: plain, "Ceiling with symbols": questionsOf(sentences) })) {
  table[name] = percentages(
    questions,
    questions.map((question) => bestFacts(question, question.facts)),
  );
}
using models = startModels(1);
const texts = plain.map(({ text }) => text);
for (const starter of ["open", "multilingual"] as const) {
  const found = await models.run("extract", {
    extractor: paths.starters[starter],
    sentences: texts.map((text) => ({ text })),
    plays: DEFAULT_PLAYS,
  });
  table[`Starter: ${starter}`] = saokeScorer(plain)(texts, found);
}
console.table(table);
