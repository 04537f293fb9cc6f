// The project's examples as the window holds them, and the one that keys act on.
import { create } from "zustand";
import type { SentenceView, Update } from "../../shared/contract/views.ts";
import { type ExampleChange, hasPassed, isKept, type StoredExample, tripletOfExample } from "../../shared/curation.ts";
import type { Action } from "../../shared/edits/action.ts";
import { extentOf } from "../../shared/phrase.ts";
import { client } from "../core/client.ts";
import { listenToProject, useCore } from "../core/project.ts";

interface Examples {
  /** In order. */
  readonly all: readonly StoredExample[];
  readonly label?: string;
  readonly showsFiltered?: boolean;
  readonly cursor?: string;
}

export const useExamples = create<Examples>(() => ({ all: [] }));

/** The label on show: the chosen one, or else the first. */
export function currentLabel(): string | undefined {
  const labels = useCore.getState().summary?.schema.labels ?? [];
  return (labels.find(({ name }) => name === useExamples.getState().label) ?? labels[0])?.name;
}

export function showLabel(label: string | undefined): void {
  useExamples.setState({ label, showsFiltered: false, cursor: undefined });
}

/** A rescued example stays among the filtered ones, so that no list shifts under the keys. */
export function listedExamples(isFiltered = useExamples.getState().showsFiltered ?? false): StoredExample[] {
  const label = currentLabel();
  return useExamples.getState().all.filter((each) => each.label === label && hasPassed(each) !== isFiltered);
}

export function undecidedExamples(): StoredExample[] {
  return listedExamples(false).filter(({ verdict }) => !verdict);
}

export function keptCount(label: string | undefined): number {
  return useExamples.getState().all.filter((each) => each.label === label && isKept(each)).length;
}

export function currentExample(): StoredExample | undefined {
  const listed = listedExamples();
  const { cursor } = useExamples.getState();
  return listed.find(({ id }) => id === cursor) ?? listed.find(({ verdict }) => !verdict) ?? listed[0];
}

/** An example as the sentence editor reads it. */
export function viewOfExample(example: StoredExample): SentenceView {
  const { id, text } = example;
  return {
    key: id,
    document: id,
    header: { id, name: "Example" },
    position: 0,
    start: 0,
    text,
    gap: "",
    triplets: [tripletOfExample(example)],
    mentions: [],
    context: [],
    entities: [],
    termMatches: [],
    pending: false,
  };
}

/** What one of the sentence editor's actions means for an example. */
export function changeFor(action: Action, { head, tail }: StoredExample): ExampleChange {
  if (action.kind === "swap") return { head: tail, tail: head };
  if (action.kind === "relabel") return { label: action.label ?? undefined };
  if (action.kind !== "revise") throw new Error("An example cannot be changed in that way.");
  return { head: action.head && extentOf(action.head), tail: action.tail && extentOf(action.tail) };
}

function update({ examples: changes = [] }: Update): void {
  if (changes.length === 0) return;
  const byId = new Map(useExamples.getState().all.map((each) => [each.id, each]));
  const [only, ...others] = changes.flatMap(({ put }) => put);
  const isEdit = only && others.length === 0 && byId.has(only.id) && only.label === currentLabel();
  for (const { put, remove } of changes) {
    for (const id of remove) byId.delete(id);
    for (const example of put) byId.set(example.id, example);
  }
  const all = [...byId.values()].sort((a, b) => a.number - b.number);
  // An undo leads back to its example.
  useExamples.setState({ all, ...(isEdit && { cursor: only.id, showsFiltered: !hasPassed(only) }) });
}

listenToProject({
  async reset() {
    useExamples.setState({ all: [] }, true);
    if (useCore.getState().summary) useExamples.setState({ all: await client.examples.list() });
  },
  update,
});
