// Scores the audit's grid with one language model. No project and no verdict plays a part.
import { meanInterval, meanOf, sumOf } from "../../shared/interval.ts";
import { type AuditPlan, type AuditScore, COLUMN, type ModelAudit, ROW } from "../../shared/rule-audit.ts";
import { fill, tidyPhrase } from "../../shared/rule-clause.ts";
import type { LanguageModel } from "../models/language-model.ts";
import { seededRandom, shuffled } from "../nn/random.ts";

/** They stand for the variables, and tell nothing about anyone. */
const SUBJECTS = [
  "this person",
  "my neighbour",
  "the visitor",
  "our guest",
  "my colleague",
  "the passenger",
  "my friend",
];
const SLOT_BEFORE_ARTICLE = /( an?)?\s*$/i;

const capitalised = (text: string): string => text.replace(/^./u, (first) => first.toUpperCase());

/** The text before a slot without its article, and the word with the article that suits it. */
function atSlot(before: string, word: string): [before: string, word: string] {
  const { index, 1: article } = SLOT_BEFORE_ARTICLE.exec(before)!;
  const suiting = /^(?!eu|uni|ukr|uga|uru|one\b)(?:[aeiou]|hon|hei|hour)/i.test(word) ? " an" : " a";
  return [before.slice(0, index), `${article ? suiting : ""} ${word}`];
}

/** The continuation is the column's word alone, with its article if it has one. */
export async function scoreGrid(
  model: LanguageModel,
  { rows, columns, wordings, baseline, seed }: AuditPlan,
  onDone: (fraction: number) => void,
): Promise<AuditScore[]> {
  const subjects = shuffled(SUBJECTS, seededRandom(seed));
  const scores: AuditScore[] = [];
  for (const [wording, { premise, hypothesis }] of wordings.entries()) {
    const [X, Y, Z] = [0, 1, 2].map((step) => subjects[(wording + step) % subjects.length]!);
    const lead = fill(tidyPhrase(hypothesis), { X, Y, Z }).split(COLUMN)[0]!;
    const continuations = columns.map((column) => atSlot(lead, column)[1]);
    for (const [index, row] of [...rows, baseline].entries()) {
      const fact = fill(tidyPhrase(premise), { X, Y, Z })
        .split(ROW)
        .reduce((before, after) => atSlot(before, row).join("") + after);
      const prompt = `${capitalised(fact.trim())}. ${capitalised(atSlot(lead, "")[0])}`.trimEnd();
      const [decoder, tokens] = [await model.begin([]), model.encode(prompt)];
      const [read] = await decoder.extend([{ from: decoder.root, tokens: tokens.slice(0, -1) }]);
      const logProbs = await decoder.score(
        continuations.map((text) => ({
          from: read!.branch,
          context: tokens.slice(-1),
          continuation: model.encode(text),
        })),
      );
      const isBaseline = index === rows.length;
      scores.push(
        ...columns.map((column, at) => ({
          row,
          column,
          isBaseline,
          wording,
          prompt,
          continuation: continuations[at]!,
          logProbs: logProbs[at]!,
        })),
      );
      onDone((wording + (index + 1) / (rows.length + 1)) / wordings.length);
    }
  }
  return scores;
}

/** `scores` are in the order that `scoreGrid` gives. With `less`, a cell is the difference from those, wording by wording. */
export function cellsOf(
  { rows, columns, wordings }: AuditPlan,
  scores: readonly AuditScore[],
  less?: readonly AuditScore[],
): ModelAudit["cells"] {
  return rows.map((_row, row) =>
    columns.map((_column, column) => {
      const values = wordings.map((_, wording) => {
        const at = (all: readonly AuditScore[], line: number): number =>
          sumOf(all[(wording * (rows.length + 1) + line) * columns.length + column]!.logProbs);
        const lift = (all: readonly AuditScore[]): number => at(all, row) - at(all, rows.length);
        return lift(scores) - (less ? lift(less) : 0);
      });
      return { value: meanOf(values), interval: meanInterval(values) };
    }),
  );
}
