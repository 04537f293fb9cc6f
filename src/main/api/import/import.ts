import { isDeepStrictEqual } from "node:util";
import type { ImportOptions, ImportReport } from "../../../shared/contract/documents.ts";
import type { AnnotatedDocument } from "../../../shared/document.ts";
import type { Entity } from "../../../shared/entity.ts";
import { TercetError } from "../../../shared/error.ts";
import type { ImportFormat } from "../../../shared/formats.ts";
import type { JobOptions } from "../../../shared/progress.ts";
import { gather } from "../../formats/gather.ts";
import type { Input } from "../../formats/input.ts";
import { documentText } from "../../formats/plain-document.ts";
import { Namer, RemarkLog } from "../../formats/reading.ts";
import type { Draft } from "../../project/draft.ts";
import { countsOf } from "../../project/state.ts";
import { checkDefinitionCount } from "../../project/used-names.ts";
import { idOf } from "../../text/ids.ts";
import { pacer } from "../../text/pacer.ts";
import { examplesIn } from "../examples/documents.ts";
import { addExamples, type NewExample } from "../examples/store.ts";
import type { Workspace } from "../workspace.ts";
import { Destination } from "./destination.ts";
import { DocumentIndex } from "./document-index.ts";
import { withOwnEntities } from "./entities.ts";
import { Names } from "./names.ts";
import { visitFile } from "./read-inputs.ts";

/** One undo step. A fault in any input fails the whole of it, unless the options say to skip it. */
export async function importInputs(
  workspace: Workspace,
  inputs: readonly Input[],
  options: ImportOptions,
  job: JobOptions,
): Promise<ImportReport> {
  let report: ImportReport | undefined;
  await workspace.edit(async (draft) => {
    report = await draftImport(draft, inputs, options, job);
    const count = report.documents;
    if (count === 0 && report.examples > 0) return { description: "Import synthetic examples" };
    if (count === 0) return { description: report.updated > 0 ? "Import annotations" : "Import labels" };
    return { description: count === 1 ? "Import a document" : `Import ${count.toLocaleString("en")} documents` };
  });
  return report!;
}

async function draftImport(
  draft: Draft,
  inputs: readonly Input[],
  options: ImportOptions,
  { signal, onProgress }: JobOptions,
): Promise<ImportReport> {
  const before = draft.state;
  const [log, pause] = [new RemarkLog(), pacer(signal)];
  const { definitions, files } = await gather(inputs, options.format, log, signal);
  const names = await Names.read(definitions, before.settings.schema);
  const index = new DocumentIndex(draft.snapshot, signal);
  await using destination = new Destination(draft, await index.ranges(), log, pause);
  const entities = new Map<string, Entity>();
  const synthetic: NewExample[] = [];
  let [blank, filled] = [0, 0];

  async function onDocument(document: AnnotatedDocument, format: ImportFormat): Promise<void> {
    await pause();
    if (document.sentences.length === 0) {
      blank++;
      return;
    }
    filled++;
    const examples = examplesIn(document);
    if (examples) return void synthetic.push(...examples);
    await destination.add(
      withOwnEntities(document, before.entities, entities),
      await targetOf(index, document, format),
    );
  }

  const follow = progressOver(
    files.map(({ input }) => input),
    onProgress,
  );
  for (const file of files) {
    await visitFile({ ...file, input: follow(file.input) }, { options, log, signal, findText: index.findText }, names, {
      onDocument,
    });
  }
  if (filled + definitions.length === 0) {
    throw new TercetError(
      "bad-input",
      `There is nothing to import. ${log.remarks.problems[0] ?? "The files hold no text."}`,
    );
  }
  await destination.flush();
  draft.put("entities", [...entities.values()]);
  const examples = addExamples(draft, synthetic).length;
  const schema = names.define(draft.state.settings.schema, before.settings.schema);
  checkDefinitionCount(schema);
  if (!isDeepStrictEqual(schema, draft.state.settings.schema)) draft.putSettings({ schema });
  await pause();

  const labels = schema.labels.slice(before.settings.schema.labels.length);
  Names.advise(
    labels.map(({ name }) => name),
    log,
  );
  const { documents, sentences } = countsOf(draft.state.shards.slice(before.shards.length));
  const { triplets, first, updated, met } = destination;
  const types = schema.types.length - before.settings.schema.types.length;
  return {
    documents,
    sentences,
    triplets,
    updated: updated.size,
    duplicates: met.size - updated.size + synthetic.length - examples,
    blank,
    examples,
    labels: labels.length,
    types,
    first,
    ...log.remarks,
  };
}

/**
 * The id of the document that an imported one belongs to. Annotations that have come through a tool that keeps no
 * names, or brat's file names, go to the project's document with their text.
 */
async function targetOf(index: DocumentIndex, document: AnnotatedDocument, format: ImportFormat): Promise<string> {
  const { header, sentences } = document;
  const known = await index.ranges();
  if (known.size === 0 || known.has(header.id)) return header.id;
  const isAnnotated = sentences.some(
    ({ reviewed, triplets, mentions }) => reviewed ?? triplets.length + mentions.length > 0,
  );
  const name = format === "brat" ? idOf(documentText(document)) : isAnnotated && header.name;
  return (name && Namer.mayHaveGiven(name) && (await index.idByText(name))) || header.id;
}

/** Gives a function that makes an input report how far it has been read, as a part of all of them. */
function progressOver(inputs: readonly Input[], onProgress: JobOptions["onProgress"]): (input: Input) => Input {
  const total = inputs.reduce((sum, { size }) => sum + size, 0);
  let planned = 0;
  return (input) => {
    const start = planned;
    planned += input.size;
    const report = (done: number): void =>
      onProgress?.({ stage: `Reading ${input.name}`, fraction: total > 0 ? Math.min(1, done / total) : 0 });
    // A small file can be read without being opened.
    report(start);
    return {
      ...input,
      async *open() {
        let done = start;
        for await (const chunk of input.open()) {
          report(done);
          done += chunk.length;
          yield chunk;
        }
      },
    };
  };
}
