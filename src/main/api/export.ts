import { statSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import type { ExportOptions, ExportReport } from "../../shared/contract/documents.ts";
import type { AnnotatedDocument } from "../../shared/document.ts";
import { TercetError } from "../../shared/error.ts";
import type { JobOptions } from "../../shared/progress.ts";
import { formatJsonl } from "../formats/jsonl-writer.ts";
import { documentsOf } from "../project/documents.ts";
import { writeDurably } from "../project/durable-file.ts";
import { NAMES } from "../project/layout.ts";
import type { Snapshot } from "../project/snapshot.ts";
import { countsOf } from "../project/state.ts";
import { saving } from "../project/system-error.ts";
import { pacer } from "../text/pacer.ts";

const PIECE_LENGTH = 250_000;

/** The content of an export, in pieces that end at the end of a line. */
export async function* exportText(
  snapshot: Snapshot,
  { acceptedOnly }: ExportOptions,
  { signal, onProgress }: JobOptions = {},
): AsyncGenerator<string, void, void> {
  const pause = pacer(signal);
  const total = countsOf(snapshot.state.shards).sentences;
  let done = 0;
  let piece = "";
  for await (const document of documentsOf(snapshot)) {
    await pause();
    piece += formatJsonl(acceptedOnly ? acceptedPart(snapshot, document) : document);
    done += document.sentences.length;
    if (piece.length < PIECE_LENGTH) continue;
    onProgress?.({ stage: "Writing", fraction: done / total });
    yield piece;
    piece = "";
  }
  if (piece) yield piece;
}

function acceptedPart(snapshot: Snapshot, document: AnnotatedDocument): AnnotatedDocument {
  const sentences = document.sentences.map((sentence) => ({
    ...sentence,
    triplets: sentence.triplets.filter(({ status }) => status === "accepted"),
    mentions: sentence.mentions.filter(({ status }) => status === "accepted"),
  }));
  return { ...document, sentences, entities: snapshot.entitiesOf(sentences) };
}

/** The file appears whole or not at all. `folder` is the project's, whose own files are never replaced. */
export async function writeExport(
  folder: string,
  request: { readonly path: string; readonly replace?: boolean },
  content: Uint8Array | AsyncIterable<string>,
): Promise<string> {
  const path = resolve(request.path);
  const inside = relative(folder, path);
  if (!isAbsolute(inside) && Object.values<string>(NAMES).includes(inside.split(sep)[0]!)) {
    throw new TercetError("bad-input", `${path} is a part of the project itself. Export to another place.`);
  }
  const checkFree = (): void => {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing && !existing.isFile())
      throw new TercetError("bad-input", `${path} is not a file. Name the file to write.`);
    if (existing && !request.replace) throw new TercetError("file-exists", `${path} exists already.`);
  };
  await saving(path, () => {
    checkFree();
    return writeDurably(path, content, checkFree);
  });
  return path;
}

export async function exportFile(
  snapshot: Snapshot,
  folder: string,
  request: ExportOptions & { readonly path: string; readonly replace?: boolean },
  options?: JobOptions,
): Promise<ExportReport> {
  const path = await writeExport(folder, request, exportText(snapshot, request, options));
  const { documents, triplets } = countsOf(snapshot.state.shards);
  const others = request.acceptedOnly ? 0 : triplets.suggested + triplets.rejected;
  return { path, documents, triplets: triplets.accepted + others };
}
