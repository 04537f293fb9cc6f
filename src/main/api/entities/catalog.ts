import type { EntityView, MentionKey } from "../../../shared/contract/entities.ts";
import type { Entity } from "../../../shared/entity.ts";
import { TercetError } from "../../../shared/error.ts";
import { fold } from "../../../shared/fold.ts";
import { outlinesOf } from "../../project/outline.ts";
import { keyOf } from "../../project/shard.ts";
import type { Snapshot } from "../../project/snapshot.ts";
import type { State } from "../../project/state.ts";
import { properNameOf, shortens } from "../../text/names.ts";
import { Counter } from "../tally.ts";

export interface LinkedMention extends MentionKey {
  readonly document: string;
  readonly text: string;
  readonly entity: string;
}

export function entityOf({ entities }: State, id: string): Entity {
  const entity = entities.get(id);
  if (!entity) throw new TercetError("not-found", "That entity is no longer in the project.");
  return entity;
}

/** Every mention that has an entity, in document order. */
export async function* linkedMentions(snapshot: Snapshot, signal?: AbortSignal): AsyncGenerator<LinkedMention> {
  if (snapshot.state.entities.size === 0) return;
  for await (const [shard, outline] of outlinesOf(snapshot, { signal })) {
    for (const { header, start, mentions } of outline) {
      const document = header.id;
      for (const { spans, text, entity } of mentions) {
        if (entity) yield { sentence: keyOf(shard.id, { document, start }), document, spans, text, entity };
      }
    }
  }
}

/** The entities that have mentions and pass a test, the most mentioned first. */
export async function entityViews(
  snapshot: Snapshot,
  passes: (entity: Entity) => boolean,
  signal?: AbortSignal,
): Promise<EntityView[]> {
  const counts = new Counter();
  for await (const { entity } of linkedMentions(snapshot, signal)) counts.add(entity);
  return counts.top().flatMap(({ value, count }) => {
    const entity = snapshot.state.entities.get(value);
    return entity && passes(entity) ? { ...entity, mentions: count } : [];
  });
}

export function isCalled({ name, aliases, externalId = "" }: Entity, needle: string): boolean {
  return [name, ...aliases, externalId].some((text) => fold(text).includes(needle));
}

export function mayBeTheSame(one: Entity, other: Entity): boolean {
  if (one.id === other.id) return false;
  if (one.externalId && other.externalId) return one.externalId === other.externalId;
  const [a, b] = [properNameOf(one.name), properNameOf(other.name)];
  return a && b ? shortens(a, b) || shortens(b, a) : fold(one.name) === fold(other.name);
}
