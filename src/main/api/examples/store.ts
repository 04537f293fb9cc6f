// A project's synthetic examples. They lie apart from its documents, so nothing that reads sentences can meet one.
import {
  changedExample,
  type ExampleChange,
  isKept,
  MAX_EXAMPLES,
  type StoredExample,
} from "../../../shared/curation.ts";
import { withLabels } from "../../../shared/edits/schema-edits.ts";
import { TercetError } from "../../../shared/error.ts";
import type { Shown } from "../../../shared/example.ts";
import { fold } from "../../../shared/fold.ts";
import type { LabelledSentence } from "../../../shared/labelled.ts";
import { counted, formatNumber } from "../../../shared/wording.ts";
import type { Draft } from "../../project/draft.ts";
import type { StepInfo } from "../../project/project.ts";
import type { State } from "../../project/state.ts";
import { idOf, newId } from "../../text/ids.ts";

export type NewExample = Omit<StoredExample, "id" | "number">;

const sorted = new WeakMap<State["examples"], StoredExample[]>();

/** In order. Every update counts the kept ones. */
export function allExamples({ examples }: State): StoredExample[] {
  const all = sorted.get(examples) ?? [...examples.values()].sort((a, b) => a.number - b.number);
  sorted.set(examples, all);
  return all;
}

/** Undoing a label's definition leaves its examples behind, where they count for nothing until it is back. */
export function examplesOf(state: State, label?: string): StoredExample[] {
  const labels = new Set(state.settings.schema.labels.map(({ name }) => name));
  return allExamples(state).filter(
    (example) => labels.has(example.label) && (label === undefined || example.label === label),
  );
}

export function keptExamples(state: State, label?: string): (StoredExample & Shown)[] {
  return examplesOf(state, label).filter(isKept);
}

/**
 * Nobody has declared an example complete, so it teaches its one triplet and no more. One that happens to repeat a
 * `real` sentence is left out, since that may be measured on.
 */
export function examplesToTrainOn(state: State, real: readonly { readonly text: string }[]): LabelledSentence[] {
  const kept = keptExamples(state);
  const taken = new Set(kept.length > 0 ? real.map(({ text }) => fold(text)) : []);
  return kept
    .filter(({ text }) => !taken.has(fold(text)))
    .map(({ text, head, tail, label, kind }) => ({
      text,
      group: "synthetic",
      complete: false,
      accepted: kind === "stated" ? [{ head, tail, label }] : [],
      rejected: kind === "stated" ? [] : [{ head, tail, label }],
      mentions: [{ span: head }, { span: tail }],
    }));
}

/** How `sources` names a document. Two that share a mark only make a purge remove more. */
export function markOf(document: string): string {
  return idOf(document).slice(0, 6);
}

function defineLabels(draft: Draft, examples: readonly NewExample[]): void {
  const { schema } = draft.state.settings;
  const extended = withLabels(
    schema,
    examples.map(({ label }) => ({ name: label })),
  );
  if (extended.labels.length > schema.labels.length) draft.putSettings({ schema: extended });
}

/** Adds those that the project does not have, and returns them. A new label joins the schema. */
export function addExamples(draft: Draft, examples: readonly NewExample[]): StoredExample[] {
  const keyOf = ({ label, text, head, tail }: NewExample): string => JSON.stringify([label, text, head, tail]);
  const stored = allExamples(draft.state);
  const known = new Set(stored.map(keyOf));
  const last = stored.at(-1)?.number ?? 0;
  const added = examples
    .filter((example) => known.size < known.add(keyOf(example)).size)
    .map((example, index) => ({ ...example, id: newId(), number: last + 1 + index }));
  if (stored.length + added.length > MAX_EXAMPLES) {
    const limit = `A project can have at most ${formatNumber(MAX_EXAMPLES)} synthetic examples.`;
    throw new TercetError("bad-input", `${limit} Delete the filtered ones on the Examples screen.`);
  }
  defineLabels(draft, examples);
  draft.put("examples", added);
  return added;
}

export function findExample({ examples }: State, id: string): StoredExample {
  const example = examples.get(id);
  if (!example) throw new TercetError("not-found", "That example is no longer in the project.");
  return example;
}

function describe(verb: string, count: number): StepInfo {
  return { description: `${verb} ${count === 1 ? "an example" : counted(count, "example")}` };
}

export function changeExamples(draft: Draft, ids: readonly string[], change: ExampleChange): StepInfo {
  const changed = ids.map((id) => changedExample(findExample(draft.state, id), change));
  defineLabels(draft, changed);
  draft.put("examples", changed);
  return describe(change.verdict ? { kept: "Keep", dropped: "Drop" }[change.verdict] : "Edit", ids.length);
}

export function removeExamples(draft: Draft, ids: readonly string[]): StepInfo {
  draft.put(
    "examples",
    [],
    ids.map((id) => findExample(draft.state, id).id),
  );
  return describe("Delete", ids.length);
}

/** Follows a label to its new name or, without one, goes with it. */
export function relabelExamples(draft: Draft, name: string, to: string | undefined): void {
  const all = allExamples(draft.state);
  const renamed = <Label extends string | undefined>(label: Label): Label | string => (label === name ? to! : label);
  if (to === undefined)
    return draft.put(
      "examples",
      [],
      all.filter(({ label }) => label === name).map(({ id }) => id),
    );
  const touched = all.filter(({ label, rival }) => label === name || rival === name);
  draft.put(
    "examples",
    touched.map((each) => ({ ...each, label: renamed(each.label), rival: renamed(each.rival) })),
  );
}

/** Removes what the generator wrote after seeing text of a document, or examples that came from it. */
export function purgeExamples(draft: Draft, document: string): void {
  const mark = markOf(document);
  const derived = draft.state.examples.values().filter(({ sources }) => sources?.includes(mark));
  draft.put(
    "examples",
    [],
    Array.from(derived, ({ id }) => id),
  );
}
