import type { FilePreview, ImportOptions, ImportPreview } from "../../../shared/contract/documents.ts";
import type { AnnotatedDocument } from "../../../shared/document.ts";
import { TercetError } from "../../../shared/error.ts";
import type { ImportFormat } from "../../../shared/formats.ts";
import type { Sentence } from "../../../shared/sentence.ts";
import { gather } from "../../formats/gather.ts";
import type { Input } from "../../formats/input.ts";
import { type Reading, RemarkLog } from "../../formats/reading.ts";
import type { Snapshot } from "../../project/snapshot.ts";
import { EMPTY_CATALOG } from "../../project/state.ts";
import { pacer } from "../../text/pacer.ts";
import { examplesIn } from "../examples/documents.ts";
import { DocumentIndex } from "./document-index.ts";
import { Names } from "./names.ts";
import { visitFile } from "./read-inputs.ts";

const MAX_SAMPLES = 3;
const MAX_SAMPLE_LENGTH = 1000;

export interface PreviewScope {
  /** Of the project that the files would go into, if there is one. */
  readonly snapshot?: Snapshot;
  /** It stops after about this many sentences, or this many files. */
  readonly sentences: number;
  readonly files: number;
  readonly signal?: AbortSignal;
}

/** The sentences to show: those with annotations first, and among them those in which the unit of offsets matters. */
function interestOf({ triplets, mentions, text, start }: Sentence, isWide: (offset: number) => boolean): number {
  if (text.length > MAX_SAMPLE_LENGTH) return 0;
  const isAnnotated = triplets.length + mentions.length > 0;
  return (
    1 + Number(triplets.length > 0) + Number(isAnnotated) + Number(triplets.length > 0 && isWide(start + text.length))
  );
}

/** Reads files as an import would, and writes nothing. It counts what the files hold, whatever the project has. */
export async function previewInputs(
  inputs: readonly Input[],
  options: ImportOptions,
  scope: PreviewScope,
): Promise<ImportPreview> {
  const { snapshot, signal } = scope;
  const [log, pause] = [new RemarkLog(), pacer(signal)];
  const gathered = await gather(inputs, options.format, log, signal);
  const names = await Names.read(gathered.definitions, snapshot?.state.settings.schema);
  const files: FilePreview[] = gathered.definitions.map(({ name }) => ({ name, format: "labels" }));
  const counts = { sentences: 0, triplets: 0, suggested: 0, reviewed: 0 };
  const [documents, labels, columns] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let samples: { sentence: Sentence; interest: number }[] = [];
  let textColumn: string | undefined;

  async function onDocument(document: AnnotatedDocument): Promise<"enough" | void> {
    const { header, sentences } = document;
    await pause();
    if (sentences.length === 0) return;
    if (examplesIn(document)) log.note("Synthetic sentences join the project's examples instead of its documents.");
    const isNew = documents.size < documents.add(header.id).size;
    const firstWide = sentences.find(({ text }) => /[\u{10000}-\u{10FFFF}]/u.test(text))?.start ?? Infinity;
    for (const sentence of sentences) {
      counts.sentences += Number(isNew);
      counts.reviewed += Number(isNew && sentence.reviewed !== undefined);
      counts.triplets += sentence.triplets.length;
      for (const { label, status } of sentence.triplets) {
        counts.suggested += Number(status === "suggested");
        if (label) labels.add(label);
      }
      const interest = interestOf(sentence, (offset) => firstWide < offset);
      if (interest <= (samples[MAX_SAMPLES - 1]?.interest ?? -1)) continue;
      samples = [...samples, { sentence, interest }].sort((a, b) => b.interest - a.interest).slice(0, MAX_SAMPLES);
    }
    if (counts.sentences >= scope.sentences) return "enough";
  }

  const onColumns: Reading["onColumns"] = (offered, chosen) => {
    for (const column of offered) columns.add(column);
    textColumn ??= chosen;
  };
  const context = {
    options,
    log,
    signal,
    onColumns,
    findText: snapshot && new DocumentIndex(snapshot, signal).findText,
  };
  for (const file of gathered.files.slice(0, scope.files)) {
    if (counts.sentences >= scope.sentences) break;
    let format: ImportFormat | undefined;
    const fault = await visitFile(file, context, names, { onDocument, onFormat: (found) => (format = found) }).catch(
      (error: unknown) => {
        if (error instanceof TercetError && error.code === "bad-input") return error.message;
        throw error;
      },
    );
    files.push({ name: file.input.name, format, fault: fault ?? undefined });
  }
  Names.advise(labels, log);
  const used = { ...EMPTY_CATALOG.schema, labels: Array.from(labels, (name) => ({ name })) };
  const fileCount = gathered.definitions.length + gathered.files.length;
  return {
    ...counts,
    ...log.remarks,
    documents: documents.size,
    files,
    fileCount,
    isWhole: files.length === fileCount && counts.sentences < scope.sentences,
    labels: names.define(used, used).labels.map(({ name }) => name),
    samples: samples.map(({ sentence }) => sentence),
    columns: [...columns],
    textColumn,
  };
}
