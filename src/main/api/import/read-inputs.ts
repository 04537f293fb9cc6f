import type { ImportOptions } from "../../../shared/contract/documents.ts";
import type { AnnotatedDocument } from "../../../shared/document.ts";
import { TercetError } from "../../../shared/error.ts";
import type { ImportFormat } from "../../../shared/formats.ts";
import type { Gathered } from "../../formats/gather.ts";
import { emptyInput, openDocuments } from "../../formats/read.ts";
import type { Reading } from "../../formats/reading.ts";
import type { Names } from "./names.ts";

export interface FileVisitor {
  onFormat?(format: ImportFormat): void;
  /** Gets blank documents too. Returning "enough" ends the file. */
  onDocument(document: AnnotatedDocument, format: ImportFormat): Promise<"enough" | void>;
}

/** Reads one file as the options ask, with its labels under the project's names. */
export async function visitFile(
  file: Gathered["files"][number],
  context: Omit<Reading, "input" | "partner">,
  names: Names,
  visitor: FileVisitor,
): Promise<void> {
  const { log, options } = context;
  let hasText = false;
  try {
    const { format, batches } = await openDocuments({ ...context, ...file });
    visitor.onFormat?.(format);
    for await (const batch of batches) {
      for (const document of batch) {
        hasText ||= document.sentences.length > 0;
        if ((await visitor.onDocument(names.applyTo(withReview(document, options)), format)) === "enough") return;
      }
    }
    if (hasText) return;
    if (!file.input.isListed) throw emptyInput(file.input);
    log.problem(emptyInput(file.input).message);
  } catch (error) {
    if (!options.skipFaulty || !(error instanceof TercetError) || error.code !== "bad-input") throw error;
    log.problem(`${error.message} ${hasText ? "The rest of the file" : "The file"} is left out.`);
  }
}

function withReview(document: AnnotatedDocument, { reviewed }: ImportOptions): AnnotatedDocument {
  if (reviewed === undefined) return document;
  const hasSuggestions = document.sentences.some(({ triplets, mentions }) =>
    [...triplets, ...mentions].some(({ status }) => status === "suggested"),
  );
  if (reviewed && hasSuggestions) return document;
  return {
    ...document,
    sentences: document.sentences.map((sentence) => ({
      ...sentence,
      reviewed: reviewed ? (sentence.reviewed ?? {}) : undefined,
    })),
  };
}
