import type { AnnotatedDocument } from "../../../shared/document.ts";
import type { Entity } from "../../../shared/entity.ts";
import { idOf } from "../../text/ids.ts";

/**
 * Adds a document's new entities to `added`. Files may use one id, such as "e1", for different things, so an id is
 * replaced if it is taken by an entity with another external id or, without one, another name.
 */
export function withOwnEntities(
  document: AnnotatedDocument,
  existing: ReadonlyMap<string, Entity>,
  added: Map<string, Entity>,
): AnnotatedDocument {
  if (document.entities.length === 0) return document;
  const replaced = new Map<string, string>();
  for (const entity of document.entities) {
    const holder = added.get(entity.id) ?? existing.get(entity.id);
    if (!holder) {
      added.set(entity.id, entity);
      continue;
    }
    const clashes = holder.externalId !== entity.externalId || (!entity.externalId && holder.name !== entity.name);
    const id = clashes ? idOf(entity.id, entity.name, entity.externalId ?? "") : entity.id;
    if (clashes) replaced.set(entity.id, id);
    const same = added.get(id) ?? existing.get(id);
    const known = same ? [same.name, ...same.aliases] : [];
    const more = [entity.name, ...entity.aliases].filter((name) => !known.includes(name));
    if (!same) added.set(id, { ...entity, id });
    else if (more.length > 0) added.set(id, { ...same, aliases: [...same.aliases, ...more] });
  }
  if (replaced.size === 0) return document;
  const sentences = document.sentences.map((sentence) => ({
    ...sentence,
    mentions: sentence.mentions.map((m) => ({ ...m, entity: m.entity && (replaced.get(m.entity) ?? m.entity) })),
  }));
  return { ...document, sentences };
}
