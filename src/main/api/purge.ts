import { textOf } from "../../shared/edits/passage.ts";
import type { Entity } from "../../shared/entity.ts";
import { TercetError } from "../../shared/error.ts";
import { STARTER } from "../../shared/extractor-version.ts";
import type { JobOptions } from "../../shared/progress.ts";
import { joinedPieces } from "../../shared/words.ts";
import type { Draft } from "../project/draft.ts";
import { shardsOf } from "../project/outline.ts";
import { throwIfCancelled } from "../text/pacer.ts";
import { linkedMentions } from "./entities/catalog.ts";
import { purgeExamples } from "./examples/store.ts";
import { purgeInstances } from "./rules/store.ts";

/** Drafts the removal of a document and of what was derived from it. */
export async function draftPurge(draft: Draft, document: string, options: JobOptions): Promise<void> {
  const { snapshot } = draft;
  let text: string | undefined;
  for await (const shard of shardsOf(snapshot, { ...options, stage: "Erasing the document" })) {
    const { documents, sentences } = await snapshot.read(shard);
    if (!documents.some(({ id }) => id === document)) continue;
    text = (text ?? "") + textOf(sentences.filter((sentence) => sentence.document === document));
    await draft.putShard(shard.id, {
      documents: documents.filter(({ id }) => id !== document),
      sentences: sentences.filter((sentence) => sentence.document !== document),
    });
  }
  if (text === undefined) throw new TercetError("not-found", "That document is no longer in the project.");
  await forgetNames(draft, text);
  purgeExamples(draft, document);
  purgeInstances(draft, text);
  draft.putSettings({
    extractors: { ...draft.state.settings.extractors, current: STARTER, currentLabelled: undefined, versions: [] },
  });
  throwIfCancelled(options.signal);
}

/** Drops the entities that nothing mentions any more, and the names that only the purged text had. */
async function forgetNames(draft: Draft, text: string): Promise<void> {
  const mentions = Map.groupBy(await Array.fromAsync(linkedMentions(draft.snapshot)), ({ entity }) => entity);
  const put: Entity[] = [];
  const remove: string[] = [];
  for (const entity of draft.state.entities.values()) {
    const remaining = mentions.get(entity.id)?.map((mention) => mention.text);
    if (!remaining) {
      remove.push(entity.id);
      continue;
    }
    // The words of a discontinuous mention are in the text, though not side by side.
    const stays = (name: string): boolean =>
      remaining.includes(name) || !joinedPieces(name).every((span) => text.includes(name.slice(...span)));
    const [name = remaining[0]!, ...aliases] = [entity.name, ...entity.aliases].filter(stays);
    put.push({ ...entity, name, aliases });
  }
  draft.put("entities", put, remove);
}
