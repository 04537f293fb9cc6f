import type { ImportFormat, ImportReport } from "../../shared/contract/documents.ts";
import type { AnnotatedDocument } from "../../shared/document.ts";
import type { Entity } from "../../shared/entity.ts";
import type { JobOptions } from "../../shared/progress.ts";
import type { Input } from "../formats/input.ts";
import { emptyInput, readDocuments } from "../formats/read.ts";
import type { Draft } from "../project/draft.ts";
import { outlinesOf } from "../project/outline.ts";
import { ShardFiller } from "../project/shard-filler.ts";
import { countsOf } from "../project/state.ts";
import { idOf } from "../text/ids.ts";
import { pacer } from "../text/pacer.ts";
import type { Workspace } from "./workspace.ts";

/** One undo step. A fault in any input fails the whole of it. */
export async function importInputs(
  workspace: Workspace,
  inputs: readonly Input[],
  format: ImportFormat | undefined,
  options: JobOptions,
): Promise<ImportReport> {
  let report: ImportReport | undefined;
  await workspace.edit(async (draft) => {
    report = await draftImport(draft, inputs, format, options);
    const count = report.documents;
    return { description: count === 1 ? "Import a document" : `Import ${count.toLocaleString("en")} documents` };
  });
  return report!;
}

async function draftImport(
  draft: Draft,
  inputs: readonly Input[],
  format: ImportFormat | undefined,
  { signal, onProgress }: JobOptions,
): Promise<ImportReport> {
  const known = new Set<string>();
  for await (const [, outline] of outlinesOf(draft.snapshot, { signal })) {
    for (const { header } of outline) known.add(header.id);
  }
  const shardsBefore = draft.state.shards.length;
  const pause = pacer(signal);
  const filler = new ShardFiller(draft, pause);
  const entities = new Map<string, Entity>();
  const skipped = { duplicates: 0, blank: 0 };

  for (const input of withProgress(inputs, onProgress)) {
    let hasText = false;
    for await (const batch of readDocuments(input, format, signal)) {
      for (const document of batch) {
        await pause();
        hasText ||= document.sentences.length > 0;
        if (document.sentences.length === 0) skipped.blank++;
        else if (known.has(document.header.id)) skipped.duplicates++;
        else await filler.add(withOwnEntities(document, draft.state.entities, entities));
        known.add(document.header.id);
      }
    }
    if (!hasText) throw emptyInput(input);
  }
  await filler.flush();
  draft.putEntities([...entities.values()]);
  await pause();

  const { documents, sentences, triplets } = countsOf(draft.state.shards.slice(shardsBefore));
  const total = triplets.accepted + triplets.suggested + triplets.rejected;
  return { documents, sentences, triplets: total, ...skipped, first: filler.first };
}

function withProgress(inputs: readonly Input[], onProgress: JobOptions["onProgress"]): Input[] {
  const total = inputs.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  return inputs.map((input) => ({
    ...input,
    async *open() {
      for await (const chunk of input.open()) {
        onProgress?.({ stage: `Reading ${input.name}`, fraction: total > 0 ? Math.min(1, done / total) : 0 });
        done += chunk.length;
        yield chunk;
      }
    },
  }));
}

/**
 * Adds a document's new entities to `added`. Files may use one id, such as "e1", for different things,
 * so an id that is taken by an entity with another name or external id is replaced.
 */
function withOwnEntities(
  document: AnnotatedDocument,
  existing: ReadonlyMap<string, Entity>,
  added: Map<string, Entity>,
): AnnotatedDocument {
  const replaced = new Map<string, string>();
  for (const entity of document.entities) {
    const holder = added.get(entity.id) ?? existing.get(entity.id);
    const clashes = holder && (holder.name !== entity.name || holder.externalId !== entity.externalId);
    const id = clashes ? idOf(entity.id, entity.name, entity.externalId ?? "") : entity.id;
    if (clashes) replaced.set(entity.id, id);
    const same = added.get(id) ?? existing.get(id);
    const aliases = [...new Set([...(same?.aliases ?? []), ...entity.aliases])];
    if (aliases.length !== same?.aliases.length) added.set(id, { ...entity, id, aliases });
  }
  if (replaced.size === 0) return document;
  const sentences = document.sentences.map((sentence) => ({
    ...sentence,
    mentions: sentence.mentions.map((m) => ({ ...m, entity: m.entity && (replaced.get(m.entity) ?? m.entity) })),
  }));
  return { ...document, sentences };
}
