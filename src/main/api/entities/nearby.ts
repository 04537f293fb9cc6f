import type { MentionView } from "../../../shared/contract/entities.ts";
import { isProvisional } from "../../../shared/edits/suggest.ts";
import { type Phrase, spansKey } from "../../../shared/phrase.ts";
import type { Triplet } from "../../../shared/triplet.ts";
import type { Located, Snapshot } from "../../project/snapshot.ts";
import { keyAt } from "../views.ts";

export interface NearbyMention {
  readonly view: MentionView;
  readonly type: string | undefined;
  readonly isHead: boolean;
  /** How many sentences before the one asked about; negative after it. */
  readonly distance: number;
}

/** The mentions, and the heads and tails of the triplets that count, in the sentences around one. */
export async function nearbyMentions(
  snapshot: Snapshot,
  around: Located,
  reach: { readonly before: number; readonly after: number },
  counts: (triplet: Triplet) => boolean,
): Promise<NearbyMention[]> {
  async function take(direction: 1 | -1, count: number): Promise<Located[]> {
    const taken: Located[] = [];
    for await (const located of snapshot.neighbours(around, direction)) {
      if (taken.length === count) break;
      taken.push(located);
    }
    return taken;
  }
  const before = (await take(-1, reach.before)).reverse();
  const found = new Map<string, NearbyMention>();
  for (const [index, located] of [...before, around, ...(await take(1, reach.after))].entries()) {
    const triplets = located.sentence.triplets.filter(counts);
    const heads = new Set(triplets.map(({ head }) => spansKey(head.spans)));
    const phrases: (Phrase & { type?: string; entity?: string })[] = [
      ...located.sentence.mentions.filter((mention) => mention.status !== "rejected" && !isProvisional(mention)),
      ...triplets.flatMap(({ head, tail }) => [head, tail]),
    ];
    for (const { text, spans, type, entity } of phrases) {
      const key = spansKey(spans);
      if (spans.length === 0 || found.has(key)) continue;
      const view = { sentence: keyAt(located), spans, text, entity: snapshot.state.entities.get(entity ?? "") };
      found.set(key, { view, type, isHead: heads.has(key), distance: before.length - index });
    }
  }
  return [...found.values()];
}
