// Has the models induce and assess rules for a project.
import type { Writing } from "../../../shared/contract/rules.ts";
import type { Update } from "../../../shared/contract/views.ts";
import type { JobOptions } from "../../../shared/progress.ts";
import { clausesOf, parsePremise, parseRule, variablesOf } from "../../../shared/rule-clause.ts";
import { scoreOf, trainRanking } from "../../../shared/rule-ranking.ts";
import type { AssessedRule, InductionRequest, KnownInstance } from "../../../shared/rule.ts";
import type { StoredRule } from "../../../shared/stored-rule.ts";
import type { ModelProcess } from "../../model-process/client.ts";
import type { Snapshot } from "../../project/snapshot.ts";
import { isPronoun } from "../../text/names.ts";
import type { Workspace } from "../workspace.ts";
import { factsOf, premiseFacts, weigh } from "./facts.ts";
import { viewsOfRules } from "./review.ts";
import { addRules, changeRules, findRule, listsOf, rulesOf, working } from "./store.ts";

const MAX_KNOWN = 50;
/** The ranking learns from this many of the latest rules with a verdict. */
const MAX_VERDICTS = 500;

/** The accepted pairs that fit a premise of one clause, the most frequent first. */
async function knownInstances(snapshot: Snapshot, premise: string, signal?: AbortSignal): Promise<KnownInstance[]> {
  if (clausesOf(premise).length > 1) return [];
  const facts = premiseFacts(
    working(snapshot.state, { premise, hypothesis: premise }),
    await factsOf(snapshot, signal),
  );
  const pairs = [...Map.groupBy(facts, ({ head, tail }) => `${head}\n${tail}`).values()];
  const instances = pairs.flatMap((same): KnownInstance[] => {
    const { head, from } = same[0]!;
    const names = head === from.head ? [from.triplet.head, from.triplet.tail] : [from.triplet.tail, from.triplet.head];
    const typeOf = (name: string): string | undefined => from.sentence.mentions.find(({ text }) => text === name)?.type;
    const ends = variablesOf(premise).map((variable, place) => [variable, names[place]!] as const);
    if (ends.some(([, name]) => !name || isPronoun(name))) return [];
    const kinds = ends.flatMap(([variable, name]) => (typeOf(name) ? [[variable, typeOf(name)]] : []));
    return [
      {
        entities: Object.fromEntries(ends),
        kinds: Object.fromEntries(kinds) as KnownInstance["kinds"],
        count: same.length,
      },
    ];
  });
  return instances.sort((a, b) => b.count! - a.count!).slice(0, MAX_KNOWN);
}

/** What a project adds to an induction: its instances, its lists, and what its verdicts have taught. */
export async function requestFor(snapshot: Snapshot, premise: string, signal?: AbortSignal): Promise<InductionRequest> {
  const lists = listsOf(snapshot.state);
  const decided = rulesOf(snapshot.state).filter(({ status }) => status !== "open");
  const views = await viewsOfRules(snapshot, decided.slice(-MAX_VERDICTS), signal);
  return {
    premise,
    lists,
    known: await knownInstances(snapshot, premise, signal),
    ranking: trainRanking(
      views.map((view) => ({ ...view, approved: view.rule.status === "approved" })),
      lists,
    ),
    decided: decided.flatMap((rule) => (rule.premise === premise ? rule.hypothesis : [])),
  };
}

function isUntouched({ status, origin, tags, note, hypothesisLabel }: StoredRule): boolean {
  return status === "open" && origin !== "person" && tags.length === 0 && !note && !hypothesisLabel;
}

export async function induceInto(
  workspace: Workspace,
  models: ModelProcess,
  { premise: typed, model }: { readonly premise: string; readonly model?: string },
  job: JobOptions,
): Promise<Update & { readonly premise: string }> {
  const { premise } = working(workspace.project.state, { premise: parsePremise(typed), hypothesis: "" });
  const request = await workspace.read((snapshot) => requestFor(snapshot, premise, job.signal));
  const { rules, suspects } = await models.run("induceRules", { ...request, model }, job);
  const update = await workspace.edit(async (draft) => {
    const facts = await factsOf(draft.snapshot, job.signal);
    const scoreIn = (rule: AssessedRule): number =>
      scoreOf({ rule, evidence: weigh(working(draft.state, rule), facts).evidence }, request.lists, request.ranking);
    const ranked = rules.map((rule) => ({ rule, score: scoreIn(rule) })).sort((a, b) => b.score - a.score);
    const added = addRules(draft, [
      ...ranked.map(({ rule }) => ({ ...rule, origin: "model" as const })),
      ...suspects.map((rule) => ({ ...rule, origin: "suspect" as const })),
    ]);
    const stale = rulesOf(draft.state).filter(
      (rule) => rule.premise === premise && isUntouched(rule) && !added.includes(rule),
    );
    draft.put(
      "rules",
      [],
      stale.map(({ id }) => id),
    );
    return { description: "Induce rules" };
  });
  return { ...update, premise };
}

export async function writeRule(
  workspace: Workspace,
  models: ModelProcess,
  { approve, replaces, model, ...written }: Writing,
  job: JobOptions,
): Promise<Update & { readonly rule: StoredRule }> {
  const { id, premise, hypothesis } = working(workspace.project.state, parseRule(written));
  const known = await workspace.read((snapshot) => knownInstances(snapshot, premise, job.signal));
  const request = { premise, hypotheses: [hypothesis], known, lists: listsOf(workspace.project.state), model };
  const [assessed] = await models.run("assessRules", request, job);
  const update = await workspace.edit((draft) => {
    addRules(draft, [{ ...assessed!, premise, hypothesis, origin: "person" }]);
    if (approve) changeRules(draft, [id], { status: "approved" });
    const old = replaces === undefined || replaces === id ? undefined : findRule(draft.state, replaces);
    if (old?.origin === "person") draft.put("rules", [], [old.id]);
    else if (old) changeRules(draft, [old.id], { status: "rejected" });
    return { description: replaces ? "Edit a rule" : "Write a rule" };
  });
  return { ...update, rule: findRule(workspace.project.state, id) };
}
