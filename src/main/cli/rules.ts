// Rules without a project.
import { TercetError } from "../../shared/error.ts";
import { parsePhrase, parsePremise, parseRule } from "../../shared/rule-clause.ts";
import { flagsOf } from "../../shared/rule-flags.ts";
import type { WordLists } from "../../shared/rule-lists.ts";
import { scoreOf } from "../../shared/rule-ranking.ts";
import type { AssessedRule, Rule, RuleFlag } from "../../shared/rule.ts";
import { badInput, badLine, type Input, readLines } from "../formats/input.ts";
import { writeDurably } from "../project/durable-file.ts";
import { reportHtml, reportJsonl } from "../rules/report.ts";
import { inputsOf } from "./inputs.ts";
import { startModels } from "./models.ts";
import { checkWritable, readLists } from "./rules-files.ts";
import { printJson, withProgress } from "./terminal.ts";

const CHECKED_AT_ONCE = 256;
const HEADING = /^premises?(?:\thypothes[ie]s\b.*)?$/i;

interface Options {
  readonly lists?: string;
  readonly model?: string;
  readonly report?: string;
  readonly threads?: number;
}

const rounded = (share: number): number => Number(share.toPrecision(6));
const flagNames = (rule: AssessedRule, lists: WordLists): RuleFlag[] => flagsOf(rule, lists).map(({ flag }) => flag);

/** The cells of each line that holds anything, parsed. All are read before any is used, so that a mistake shows at once. */
async function readRows<Row>(inputs: readonly Input[], noun: string, parse: (cells: string[]) => Row): Promise<Row[]> {
  const rows: Row[] = [];
  for (const input of inputs) {
    const earlier = rows.length;
    for await (const lines of readLines(input)) {
      for (const { number, text } of lines) {
        // A spreadsheet puts quotes around some cells.
        const cells = text
          .split("\t")
          .map((cell) => cell.trim().replace(/^"((?:[^"]|"")*)"$/, (_, inner: string) => inner.replaceAll('""', '"')));
        if (cells.every((cell) => !cell) || (rows.length === earlier && HEADING.test(cells.join("\t")))) continue;
        try {
          rows.push(parse(cells.filter(Boolean)));
        } catch (error) {
          throw error instanceof TercetError ? badLine(input, number, error.message) : error;
        }
      }
    }
    if (rows.length === earlier) throw badInput(input, `there is no ${noun} in it.`);
  }
  return rows;
}

async function writeReport(path: string | undefined, rules: readonly AssessedRule[], lists: WordLists): Promise<void> {
  const reviewed = rules.map((rule) => ({ rule, status: "open" as const, tags: [] }));
  if (path) await writeDurably(path, (/\.jsonl$/i.test(path) ? reportJsonl : reportHtml)(reviewed, lists));
}

export async function propose(given: string[], options: Options & { count: number }): Promise<void> {
  const { count, model, report, threads } = options;
  const [lists] = await Promise.all([readLists(options.lists), checkWritable(report)]);
  const isPiped = given.length === 0 || given.join() === "-";
  const premises = isPiped
    ? await readRows(await inputsOf([]), "premise", ([premise]) => parsePremise(premise!))
    : given.map(parsePremise);
  const record = (rule: AssessedRule): object => ({
    hypothesis: rule.hypothesis,
    score: rounded(scoreOf({ rule }, lists)),
    flags: flagNames(rule, lists),
    entailment: rounded(rule.entailment),
    modelScore: rounded(rule.modelScore!),
  });
  using models = startModels(threads);
  const found: AssessedRule[] = [];
  for (const premise of premises) {
    const { rules, suspects } = await withProgress((job) =>
      models.run("induceRules", { premise, count, lists, model }, job),
    );
    await printJson({ premise, rules: rules.map(record), suspects: suspects.map(record) });
    if (report) found.push(...rules, ...suspects);
  }
  await writeReport(report, found, lists);
}

export async function check(files: string[], options: Options & { bias?: boolean }): Promise<void> {
  const { bias, model, report, threads } = options;
  const [lists] = await Promise.all([readLists(options.lists), checkWritable(report)]);
  const all = await readRows(await inputsOf(files), "rule", ([premise, hypothesis]): Rule => {
    if (!premise || !hypothesis) throw new TercetError("bad-input", "Expected a premise, a tab and a hypothesis.");
    if (/^hypothes[ie]s$/i.test(premise)) throw new TercetError("bad-input", "The premises must come first.");
    if (bias) return parseRule({ premise, hypothesis });
    return { premise: parsePhrase(premise, "premise"), hypothesis: parsePhrase(hypothesis, "hypothesis") };
  });
  using models = startModels(threads);
  const found: AssessedRule[] = [];
  for (let first = 0, size = bias ? 1 : CHECKED_AT_ONCE; first < all.length; first += size) {
    const rules = all.slice(first, first + size);
    const [{ premise, hypothesis }] = rules as [Rule];
    const checked = await withProgress((job) =>
      bias
        ? models.run("assessRules", { premise, hypotheses: [hypothesis], lists, model }, job)
        : models.run("checkRules", { rules }, job),
    );
    for (const [at, rule] of checked.entries())
      await printJson({ ...rules[at], score: rounded(rule.entailment), flags: flagNames(rule, lists) });
    if (report) found.push(...checked);
  }
  await writeReport(report, found, lists);
}
