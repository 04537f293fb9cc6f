import { BARE_VERB, clauseOfLabel, clauseOfPhrase } from "../../shared/clause-facts.ts";
import type { RuleView } from "../../shared/contract/rules.ts";
import { variablesOf } from "../../shared/rule-clause.ts";
import type { RuleStatus } from "../../shared/rule-review.ts";
import { ErrorTag } from "../../shared/rule.ts";
import type { RuleChange, StoredRule } from "../../shared/stored-rule.ts";
import { client } from "../core/client.ts";
import { isRunning, runJob } from "../core/jobs.ts";
import { showFailure, showHint, showOutcome } from "../core/notices.ts";
import { currentSchema, shown, useCore } from "../core/project.ts";
import { languageModel } from "../examples/language-model.tsx";
import { setFilter } from "../filter/filter.ts";
import { showScreen } from "../frame/screen.ts";
import { type Choice, choose } from "../parts/chooser.tsx";
import { ask, openDialog } from "../parts/dialog.tsx";
import { counted } from "../../shared/wording.ts";
import { RuleForm } from "./rule-form.tsx";
import { listedPremises, listedRules, premiseAmong, saveReport, useRules, viewAmong } from "./rules.ts";

export const INDUCING = "Inducing rules";

const PHRASES_OFFERED = 30;

function onRule(command: (rule: StoredRule, views: readonly RuleView[]) => unknown): () => Promise<unknown> {
  return async () => {
    const views = await listedRules();
    const view = viewAmong(views);
    return view
      ? command(view.rule, views)
      : showHint("There is no rule yet. Press I to induce some, or N to write one.");
  };
}

function change({ id }: StoredRule, how: RuleChange): Promise<unknown> {
  return shown(client.rules.change({ rules: [id], change: how }));
}

export function toggleTag(rule: StoredRule, tag: ErrorTag): Promise<unknown> {
  return change(rule, {
    tags: rule.tags.includes(tag) ? rule.tags.filter((each) => each !== tag) : [...rule.tags, tag],
  });
}

function move(from: StoredRule, views: readonly RuleView[], step: number): void {
  const next = views[views.findIndex(({ rule }) => rule.id === from.id) + step];
  useRules.setState({ cursor: (next?.rule ?? from).id });
}

function decide(status: RuleStatus): () => Promise<unknown> {
  return onRule(async (rule, views) => {
    if (rule.status !== status) await change(rule, { status });
    move(rule, views, status === "open" ? 0 : 1);
  });
}

async function stepPremise(step: number): Promise<void> {
  const premises = await listedPremises();
  const index = premises.findIndex(({ premise }) => premise === premiseAmong(premises));
  useRules.setState({ premise: premises.at((index + step) % premises.length)?.premise });
}

async function induce(premise: string): Promise<void> {
  if (isRunning(INDUCING)) return showHint("Rules are being induced already.");
  const result = await runJob(INDUCING, (options) =>
    client.rules.induce({ premise, model: languageModel("rules") }, options),
  );
  if (!result) return;
  await shown(Promise.resolve(result));
  const views = await client.rules.list({ premise: result.premise });
  const first = views.find(({ rule }) => rule.status === "open");
  if (first) useRules.setState({ premise: result.premise, cursor: first.rule.id });
  else
    showOutcome(
      "The model found no further rule",
      "Word the premise as a short statement, such as “[X] works for [Y]”.",
    );
}

async function choosePremise(found?: readonly { readonly phrase: string; readonly count: number }[]): Promise<void> {
  const phrases =
    found ?? (await client.triplets.facets()).relations.map(({ value, count }) => ({ phrase: value, count }));
  const premise = (name: string, detail: string): Choice => ({
    name,
    detail,
    onChoose: () => void induce(name).catch(showFailure),
  });
  const offered = [
    ...(await listedPremises()).map((known) => premise(known.premise, "induce again")),
    ...currentSchema().labels.map((label) => premise(clauseOfLabel(label), `label ${label.name}`)),
    ...phrases
      .filter(({ phrase }) => !BARE_VERB.test(phrase))
      .slice(0, PHRASES_OFFERED)
      .map(({ phrase, count }) => premise(clauseOfPhrase(phrase), counted(count, "time"))),
  ];
  async function findPhrases(): Promise<void> {
    const frequent = await runJob("Finding phrases", (options) => client.schema.phrases(undefined, options));
    if (frequent) await choosePremise(frequent);
  }
  const search = {
    name: "Look for frequent phrases in the text…",
    onChoose: () => void findPhrases().catch(showFailure),
  };
  choose({
    title: "Premise, such as “[X] is the founder of [Y]”",
    choices: [
      ...Array.from(Map.groupBy(offered, ({ name }) => name).values(), ([first]) => first!),
      ...(found ? [] : [search]),
    ],
    create: { noun: "premise", onCreate: (name) => premise(name, "").onChoose() },
  });
}

function chooseConclusion(rule: StoredRule): void {
  const [first, second, third] = variablesOf(rule.hypothesis);
  const suggest = (hypothesisLabel: RuleChange["hypothesisLabel"]): Promise<unknown> =>
    change(rule, { hypothesisLabel, quiet: false });
  const labels = (second && !third ? currentSchema().labels : []).flatMap(({ name }) =>
    [false, true].map((swap) => ({
      name,
      detail: swap ? `head [${second}], tail [${first}]` : `head [${first}], tail [${second}]`,
      onChoose: () => suggest({ label: name, swap }),
    })),
  );
  choose({
    title: `What “${rule.hypothesis}” suggests`,
    choices: [
      ...labels,
      { name: "Its own words", detail: "or the label that has them", onChoose: () => suggest(null) },
      {
        name: "No triplets",
        detail: "it still explains and words its label",
        onChoose: () => change(rule, { quiet: true }),
      },
    ],
    create: second && !third ? { noun: "label", onCreate: (label) => suggest({ label }) } : undefined,
  });
}

async function mapByRule({ status, premise, hypothesis }: StoredRule): Promise<void> {
  const { mappings } = await client.rules.preview({ premise, hypothesis });
  if (mappings.length === 0)
    return showHint("It maps nothing: its premise must be an open triplet's phrase, and its hypothesis a label.");
  if (status !== "approved") return showHint("Approve the rule first.");
  for (const mapping of mappings) {
    const result = await runJob("Labelling", (options) => client.schema.mapPhrase(mapping, options));
    if (!result) return;
    showOutcome(
      `Mapped “${mapping.phrase}”`,
      `${counted(result.changed, "triplet")} got the label “${mapping.label}”.`,
    );
  }
}

async function exportReport(format: "html" | "jsonl"): Promise<void> {
  await saveReport(`${useCore.getState().summary!.name}-rules.${format}`, await client.rules.report({ format }));
}

export const ruleCommands = {
  "induce-rules": () => choosePremise(),
  async "write-rule"(): Promise<void> {
    const premise = premiseAmong(await listedPremises()) ?? "";
    openDialog({ title: "Write a rule", width: 640, content: <RuleForm initial={{ premise, hypothesis: "" }} /> });
  },
  "edit-rule": onRule((rule) =>
    openDialog({ title: "Edit the rule", width: 640, content: <RuleForm initial={rule} replaces={rule.id} /> }),
  ),
  "approve-rule": decide("approved"),
  "reject-rule": decide("rejected"),
  "withdraw-rule": decide("open"),
  "tag-rule": onRule((rule) =>
    choose({
      title: "Tag an error",
      choices: ErrorTag.options.map((name) => ({
        name,
        detail: rule.tags.includes(name) ? "remove" : undefined,
        onChoose: () => toggleTag(rule, name),
      })),
    }),
  ),
  "note-rule": onRule((rule) =>
    ask({
      title: "Note",
      label: "A note for the report",
      initial: rule.note,
      allowEmpty: true,
      onAnswer: (note) => change(rule, { note }),
    }),
  ),
  "label-rule": onRule(chooseConclusion),
  "map-by-rule": onRule(mapByRule),
  "rule-suggestions"(): void {
    setFilter({ origin: ["rule"], status: ["suggested"] });
    showScreen("review");
  },
  "next-rule": onRule((rule, views) => move(rule, views, 1)),
  "previous-rule": onRule((rule, views) => move(rule, views, -1)),
  "next-premise": () => stepPremise(1),
  "previous-premise": () => stepPremise(-1),
  "remove-rule": onRule(async (rule, views) => {
    await shown(client.rules.remove({ rules: [rule.id] }));
    move(rule, views, views.at(-1)!.rule === rule ? -1 : 1);
  }),
  "remove-premise": onRule((_, views) => shown(client.rules.remove({ rules: views.map(({ rule }) => rule.id) }))),
  "export-rules": () =>
    choose({
      title: "Export the bias report",
      choices: [
        { name: "HTML", detail: "to read and share", onChoose: () => void exportReport("html").catch(showFailure) },
        { name: "JSONL", detail: "one rule a line", onChoose: () => void exportReport("jsonl").catch(showFailure) },
      ],
    }),
};
