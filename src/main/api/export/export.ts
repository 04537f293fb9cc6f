import type { ExportBatch, ExportOptions, ExportPiece, ExportReport } from "../../../shared/contract/documents.ts";
import type { AnnotatedDocument } from "../../../shared/document.ts";
import { EXPORT_FORMATS, type Split, SPLITS } from "../../../shared/formats.ts";
import { WRITERS } from "../../formats/write.ts";
import { type Output, Writing } from "../../formats/writing.ts";
import { documentsOf } from "../../project/documents.ts";
import { shardsOf } from "../../project/outline.ts";
import type { Snapshot } from "../../project/snapshot.ts";
import { countsOf } from "../../project/state.ts";
import { pacer } from "../../text/pacer.ts";
import { examplesToExport } from "../examples/documents.ts";
import { select } from "./selection.ts";

const BATCH_LENGTH = 250_000;

/** Where the output of an export goes. Paths start with one of `names`. */
export interface Layout {
  readonly isFolder: boolean;
  /** `name` itself, and the companion beside a single file. */
  readonly names: string[];
  mainFile(split: Split | undefined): string | undefined;
  readonly companion: string | undefined;
}

export function layoutOf({ format, split }: ExportOptions, name: string): Layout {
  const { extension, companion } = EXPORT_FORMATS[format];
  if (extension && !split) {
    const beside = companion && `${name.replace(/(?<=.)\.\w+$/, "")}.${companion}`;
    return { isFolder: false, names: beside ? [name, beside] : [name], mainFile: () => name, companion: beside };
  }
  return {
    isFolder: true,
    names: [name],
    mainFile: (part) => extension && `${name}/${part}${extension}`,
    companion: companion && `${name}/${companion}`,
  };
}

/** Gathers output into one piece per file. */
class Batcher {
  length = 0;
  readonly #texts = new Map<string, string>();

  add(file: string, text: string): void {
    this.#texts.set(file, (this.#texts.get(file) ?? "") + text);
    this.length += text.length;
  }

  take(): ExportPiece[] {
    const pieces = Array.from(this.#texts, ([file, text]) => ({ file, text }));
    this.#texts.clear();
    this.length = 0;
    return pieces;
  }
}

/** The content of an export, and then its report. `name` is that of the main file or folder. */
export async function* exportBatches(
  snapshot: Snapshot,
  options: ExportOptions,
  name: string,
  signal?: AbortSignal,
): AsyncGenerator<ExportBatch, ExportReport, void> {
  const [pause, batcher, layout] = [pacer(signal), new Batcher(), layoutOf(options, name)];
  const writing = new Writing(name, options, snapshot.state.settings.schema);
  const writer = (await WRITERS[options.format]()).write(writing);
  const selection = await select(snapshot, writing, signal);
  const examples = examplesToExport(snapshot.state, options);
  if (writer.survey) {
    for await (const shard of shardsOf(snapshot, { signal }))
      for (const header of (await snapshot.read(shard)).documents) writer.survey(header);
    for (const { header } of examples) writer.survey(header);
  }

  const total = Math.max(1, countsOf(snapshot.state.shards).sentences);
  let done = 0;
  const batch = (): ExportBatch => ({ stage: "Writing", fraction: done / total, pieces: batcher.take() });
  function put(output: Output, mainFile: string | undefined): void {
    if (typeof output === "string") batcher.add(mainFile!, output);
    else batcher.add(`${name}/${output.file}`, output.text);
  }

  const splits = options.split ? SPLITS.filter((_, index) => options.split!.shares[index]! > 0) : [undefined];
  const parts = splits.map((split) => ({
    split,
    file: layout.mainFile(split),
    writer: writer.open(split),
    documents: 0,
    sentences: 0,
    triplets: 0,
  }));
  for (const part of parts) if (part.file) put(part.writer.opening ?? "", part.file);
  function add(part: (typeof parts)[number], document: AnnotatedDocument): void {
    const before = writing.triplets;
    for (const output of part.writer.add(document)) put(output, part.file);
    part.documents++;
    part.sentences += document.sentences.length;
    part.triplets += writing.triplets - before;
  }
  for await (const whole of documentsOf(snapshot)) {
    await pause();
    const part = parts.find(({ split }) => split === selection.splitOf(whole));
    for (const document of selection.partsOf(whole)) add(part!, document);
    done += whole.sentences.length;
    if (batcher.length >= BATCH_LENGTH) yield batch();
  }
  // With splits, the first part is train.
  for (const example of examples) {
    await pause();
    add(parts[0]!, example);
  }
  for (const part of parts) {
    for (const output of part.writer.close?.() ?? []) {
      put(output, part.file);
      if (batcher.length < BATCH_LENGTH) continue;
      yield batch();
      await pause();
    }
  }
  for (const output of writer.finish?.() ?? []) put(output, layout.companion);
  yield batch();

  return {
    documents: parts.reduce((sum, { documents }) => sum + documents, 0),
    triplets: writing.triplets,
    losses: Array.from(writing.losses, ([what, count]) => ({ what, count })).sort((a, b) => b.count - a.count),
    splits:
      options.split &&
      parts.map(({ split, documents, sentences, triplets }) => ({ split: split!, documents, sentences, triplets })),
    repeats: selection.repeats,
    names: layout.names,
  };
}
