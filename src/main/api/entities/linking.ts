import type { MentionKey } from "../../../shared/contract/entities.ts";
import type { Editor } from "../../../shared/edits/editor.ts";
import { changeMention } from "../../../shared/edits/mention-edits.ts";
import { mentionAt } from "../../../shared/edits/passage.ts";
import type { Entity } from "../../../shared/entity.ts";
import { TercetError } from "../../../shared/error.ts";
import type { Mention } from "../../../shared/mention.ts";
import { tidySpans } from "../../../shared/phrase.ts";
import type { JobOptions } from "../../../shared/progress.ts";
import type { Draft } from "../../project/draft.ts";
import { applyRewrite, type Rewrite } from "../../project/rewrite.ts";
import { isPronoun } from "../../text/names.ts";
import { entityOf } from "./catalog.ts";

/** Changes mentions, creating them if need be, and returns their texts. */
export async function changeMentions(
  draft: Draft,
  mentions: readonly MentionKey[],
  changes: Partial<Mention>,
  editor: Editor,
): Promise<string[]> {
  const texts: string[] = [];
  for (const { sentence, spans } of mentions) {
    const { snapshot } = draft;
    const before = await snapshot.passage(await snapshot.locate(sentence), spans);
    const sentences = before.map((located) => located.sentence);
    const passage = changeMention(sentences, spans, changes, editor);
    await draft.putPassage(before, passage);
    texts.push(mentionAt(passage, tidySpans(spans))!.text);
  }
  return texts;
}

function withAliases(entity: Entity, names: readonly string[]): Entity {
  const aliases = [...new Set([...entity.aliases, ...names])].filter(
    (name) => name !== entity.name && !isPronoun(name),
  );
  return { ...entity, aliases };
}

export async function link(
  draft: Draft,
  request: { mentions: readonly MentionKey[]; entity?: string; externalId?: string; type?: string },
  editor: Editor,
): Promise<void> {
  const { mentions, entity, externalId, type } = request;
  const known = entity
    ? entityOf(draft.state, entity)
    : draft.state.entities.values().find((other) => externalId !== undefined && other.externalId === externalId);
  const id = known?.id ?? editor.newId();
  const texts = await changeMentions(draft, mentions, { entity: id, ...(type && { type }) }, editor);
  const [name] = texts.toSorted((a, b) => Number(isPronoun(a)) - Number(isPronoun(b)) || b.length - a.length);
  const linked = withAliases(known ?? { id, name: name!, aliases: [] }, texts);
  draft.put("entities", [{ ...linked, externalId: linked.externalId ?? externalId }]);
}

export async function merge(draft: Draft, ids: readonly string[], into: string, options: JobOptions): Promise<void> {
  const kept = entityOf(draft.state, into);
  const gone = new Set(ids.filter((id) => id !== into));
  const merged = [...gone].map((id) => entityOf(draft.state, id));
  const externalIds = [...new Set([kept, ...merged].flatMap(({ externalId }) => externalId || []))];
  if (externalIds.length > 1) {
    const cause = `These entities have different ids (${externalIds.join(", ")})`;
    throw new TercetError("bad-input", `${cause}. If they are the same thing, clear all but one first.`);
  }
  const isGone = ({ entity }: Mention): boolean => entity !== undefined && gone.has(entity);
  const rewrite: Rewrite = {
    select: (outline) => outline.filter(({ mentions }) => mentions.some(isGone)),
    change: (sentence) => ({
      ...sentence,
      mentions: sentence.mentions.map((m) => (isGone(m) ? { ...m, entity: into } : m)),
    }),
  };
  await applyRewrite(draft, rewrite, options);
  const names = merged.flatMap(({ name, aliases }) => [name, ...aliases]);
  draft.put("entities", [{ ...withAliases(kept, names), externalId: externalIds[0] }], [...gone]);
}
