import type { Update } from "../../shared/contract/views.ts";
import { TercetError } from "../../shared/error.ts";
import type { Commit } from "../project/project.ts";
import { keyOf } from "../project/shard.ts";
import type { Located } from "../project/snapshot.ts";
import type { Change } from "../project/stored.ts";
import { keyAt, viewsOf } from "./views.ts";

/** Beyond this many changed sentences, the window fetches what it shows. */
const MAX_VIEWS = 100;

/** What the window needs to know about a commit. */
export async function changesOf(commit: Commit): Promise<Pick<Update, "sentences" | "examples" | "refetch" | "focus">> {
  const { entry, step, snapshot } = commit;
  const changes = entry?.changes ?? [];
  const keys = changes.flatMap((change) =>
    change.kind === "sentences" ? change.put.map((put) => keyOf(change.shard, put)) : [],
  );
  const isMany = keys.length > MAX_VIEWS;
  const located: Located[] = isMany ? [] : await Array.fromAsync(new Set(keys), (key) => snapshot.locate(key));
  const focused = step?.focus && (await snapshot.locate(step.focus.sentence).catch(skipNotFound));
  if (focused && !located.some((other) => keyAt(other) === keyAt(focused))) located.push(focused);

  // An undo can take the triplet back to another sentence.
  const triplet = step?.focus?.triplet;
  const holder = located.find(({ sentence }) => sentence.triplets.some(({ id }) => id === triplet));
  return {
    sentences: await viewsOf(snapshot, located),
    examples: changes.filter((change) => change.kind === "examples"),
    refetch: isMany || changes.some((change) => reachesFurther(change, commit)),
    focus: holder ? { sentence: keyAt(holder), triplet } : focused && { sentence: keyAt(focused) },
  };
}

export function skipNotFound(error: unknown): undefined {
  if (error instanceof TercetError && error.code === "not-found") return undefined;
  throw error;
}

/** Whether a change shows in the views of sentences that it does not list. */
function reachesFurther(change: Change, { before }: Commit): boolean {
  switch (change.kind) {
    case "sentences":
      return change.counts.sentences !== before.shards.find(({ id }) => id === change.shard)?.counts.sentences;
    case "settings":
      return change.put.terms !== undefined || change.put.extractors !== undefined;
    case "examples":
    case "rules":
      return false;
    case "entities":
    case "put-shard":
    case "remove-shard":
      return true;
  }
}
