import type { Facets, Tally } from "../../shared/contract/triplets.ts";
import { isProvisional } from "../../shared/edits/suggest.ts";
import { fold } from "../../shared/fold.ts";
import type { SchemaList } from "../../shared/schema.ts";
import { metadataText } from "../project/matcher.ts";
import { outlinesOf } from "../project/outline.ts";
import { isFirstOf } from "../project/shard.ts";
import type { Snapshot } from "../project/snapshot.ts";

export class Counter<Value = string> extends Map<Value, number> {
  add(value: Value | undefined): void {
    if (value !== undefined) this.set(value, (this.get(value) ?? 0) + 1);
  }

  get total(): number {
    return this.values().reduce((sum, count) => sum + count, 0);
  }

  /** The most frequent first. */
  top(limit = Infinity): { value: Value; count: number }[] {
    return Array.from(this, ([value, count]) => ({ value, count }))
      .sort((a, b) => b.count - a.count)
      .slice(0, limit);
  }
}

const MAX_RELATIONS = 200;
const MAX_METADATA_KEYS = 100;
const MAX_METADATA_VALUES = 50;

export async function facetsOf(snapshot: Snapshot, signal?: AbortSignal): Promise<Facets> {
  const relations = new Counter();
  const metadata = new Map<string, Counter>();
  for await (const [, outline] of outlinesOf(snapshot, { signal })) {
    for (const sentence of outline) {
      for (const { relation, status } of sentence.triplets) {
        if (relation && status !== "rejected") relations.add(fold(relation));
      }
      if (!sentence.header.metadata || !isFirstOf(sentence.header, sentence)) continue;
      for (const [key, value] of Object.entries(sentence.header.metadata)) {
        if (!metadata.has(key) && metadata.size < MAX_METADATA_KEYS) metadata.set(key, new Counter());
        metadata.get(key)?.add(metadataText(value));
      }
    }
  }
  return {
    relations: relations.top(MAX_RELATIONS),
    metadata: Array.from(metadata, ([key, values]) => ({ key, values: values.top(MAX_METADATA_VALUES) })),
  };
}

export async function usageOf(snapshot: Snapshot, signal?: AbortSignal): Promise<Record<SchemaList, Tally[]>> {
  const [labels, types, attributes] = [new Counter(), new Counter(), new Counter()];
  for await (const [, outline] of outlinesOf(snapshot, { signal })) {
    for (const { triplets, mentions } of outline) {
      for (const { label } of triplets) labels.add(label);
      for (const mention of mentions) if (!isProvisional(mention)) types.add(mention.type);
      for (const holder of [...triplets, ...mentions]) for (const name in holder.attributes) attributes.add(name);
    }
  }
  return { labels: labels.top(), types: types.top(), attributes: attributes.top() };
}
