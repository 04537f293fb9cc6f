// Examples as files hold them: a document each, marked as synthetic in its name, its metadata and its triplet.
import { z } from "zod";
import type { ExportOptions } from "../../../shared/contract/documents.ts";
import { StoredExample, tripletOfExample } from "../../../shared/curation.ts";
import type { AnnotatedDocument } from "../../../shared/document.ts";
import { TercetError } from "../../../shared/error.ts";
import { EXPORT_FORMATS, FORMATS_WITH_ORIGIN } from "../../../shared/formats.ts";
import { documentText, plainDocument, tripletsOf } from "../../formats/plain-document.ts";
import type { State } from "../../project/state.ts";
import { idOf } from "../../text/ids.ts";
import { keptExamples, type NewExample } from "./store.ts";

const { kind, faults, label, rival, sources } = StoredExample.shape;
const Marks = z.object({ synthetic: kind, faults: faults.default([]), label: label.optional(), rival, sources });

export function documentOfExample(example: NewExample): AnnotatedDocument {
  const { text, label, head, tail, faults, rival, sources } = example;
  const name = `synthetic-${idOf(label, text, String([head, tail])).slice(0, 12)}`;
  const { header, sentences } = plainDocument(name, text, [[0, text.length]]);
  const triplets = head && tail ? [tripletOfExample({ ...example, id: "" })] : [];
  const details = Object.entries({ ...(faults.length > 0 && { faults, label, rival }), sources });
  const metadata = { synthetic: example.kind, ...Object.fromEntries(details.filter(([, value]) => value)) };
  return { header: { ...header, metadata }, sentences: [{ ...sentences[0]!, triplets }], entities: [] };
}

/** The examples that an imported document stands for, or nothing if it is a real one. */
export function examplesIn(document: AnnotatedDocument): NewExample[] | undefined {
  const { metadata } = document.header;
  const triplets = tripletsOf(document);
  const marks = metadata?.synthetic === undefined ? undefined : Marks.safeParse(metadata).data;
  if (!marks && triplets[0]?.origin !== "synthetic") return undefined;
  const { synthetic, label: named, ...details } = marks ?? { faults: [] };
  const common = { ...details, text: documentText(document) };
  if (triplets.length === 0) {
    return named && synthetic
      ? [{ ...common, label: named, kind: synthetic, score: 0, faults: ["mentions"] }]
      : undefined;
  }
  const examples = triplets.flatMap(({ head, tail, label, status, origin, confidence = 1 }): NewExample[] => {
    if (!label || head.spans.length !== 1 || tail.spans.length !== 1 || !(marks ?? origin === "synthetic")) return [];
    // The status has the last word, since someone may have changed it in the file.
    const negative = synthetic === undefined || synthetic === "stated" ? "unrelated" : synthetic;
    const kind = ({ accepted: "stated", rejected: negative, suggested: synthetic ?? "stated" } as const)[status];
    const verdict = status === "suggested" ? undefined : "kept";
    return [{ ...common, label, head: head.spans[0], tail: tail.spans[0], kind, score: confidence, verdict }];
  });
  return examples.length === triplets.length ? examples : undefined;
}

/** Hard negatives leave with the rejected triplets. */
export function examplesToExport(state: State, options: ExportOptions): AnnotatedDocument[] {
  const { format, filter, statuses = ["accepted"] } = options;
  if (!options.examples) return [];
  if (!FORMATS_WITH_ORIGIN.includes(format)) {
    const able = FORMATS_WITH_ORIGIN.map((each) => EXPORT_FORMATS[each].title).join(", ");
    throw new TercetError(
      "bad-input",
      `${EXPORT_FORMATS[format].title} cannot mark examples as synthetic. These can: ${able}.`,
    );
  }
  return keptExamples(state, filter?.label ?? undefined)
    .filter((example) => statuses.includes(tripletOfExample(example).status))
    .map(documentOfExample);
}
