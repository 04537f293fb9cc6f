import type { DocumentView } from "../../shared/contract/documents.ts";
import { TercetError } from "../../shared/error.ts";
import { extractorInUse } from "../../shared/extractor-in-use.ts";
import type { Filter } from "../../shared/filter.ts";
import { counted } from "../../shared/wording.ts";
import { summaryOf } from "../api/views.ts";
import { listDocuments } from "../project/documents.ts";
import { matcherOf } from "../project/matcher.ts";
import { outlinesOf } from "../project/outline.ts";
import { readProject } from "../project/reader.ts";
import type { Snapshot } from "../project/snapshot.ts";
import { print, printJson, warn } from "./terminal.ts";

// These commands only read, so they work while the project is open in a window.

export async function reading(folder: string, command: (snapshot: Snapshot) => Promise<void>): Promise<void> {
  await using project = await readProject(folder);
  await command(project.snapshot);
  warn(project.notices);
}

export function status(folder: string, { json }: { json?: boolean }): Promise<void> {
  return reading(folder, ({ state }) => {
    const { counts, schema, extractors, examples, undo } = summaryOf(folder, state, new Set());
    const labels = schema.labels.map(({ name }) => name);
    const { kind, version } = extractorInUse(state.settings);
    if (json)
      return printJson({
        ...counts,
        labels,
        examples,
        suggestions: kind,
        extractor: version,
        versions: extractors.versions,
      });
    const triplets = Object.entries(counts.triplets).map(([name, count]) => `${count.toLocaleString("en")} ${name}`);
    const lines = [
      `${counted(counts.documents, "document")}, ${counted(counts.sentences, "sentence")}, ${counts.reviewed.toLocaleString("en")} reviewed`,
      `Triplets: ${triplets.join(", ")}`,
      ...(examples > 0 ? [`Synthetic examples: ${examples.toLocaleString("en")} kept`] : []),
      `Extractor: ${version}${kind === "labelled" ? ", labelled" : ""}`,
      ...(undo ? [`Latest edit: ${undo}`] : []),
    ];
    return print(`${lines.join("\n")}\n`);
  });
}

/** `document` is an id, or a name that only one document has. */
export async function documentNamed(snapshot: Snapshot, document: string): Promise<DocumentView> {
  const { items } = await listDocuments(snapshot, { offset: 0, limit: Infinity });
  const [found, ...others] = items.filter(({ id, name }) => id === document || name === document);
  if (!found) throw new TercetError("not-found", `There is no document "${document}". "tercet documents" lists them.`);
  if (others.length > 0) {
    const ids = [found, ...others].map(({ id }) => id).join(", ");
    throw new TercetError("bad-input", `Several documents are called "${document}". Give one of their ids: ${ids}.`);
  }
  return found;
}

export function documents(folder: string): Promise<void> {
  return reading(folder, async (snapshot) => {
    const { items } = await listDocuments(snapshot, { offset: 0, limit: Infinity });
    for (const { id, name, sentences, reviewed, metadata } of items)
      await printJson({ id, name, sentences, reviewed, metadata });
  });
}

export function search(folder: string, text: string | undefined, filter: Filter): Promise<void> {
  return reading(folder, async (snapshot) => {
    const matcher = matcherOf({ ...filter, text }, snapshot.state);
    for await (const [shard, outline] of outlinesOf(snapshot)) {
      for (const { index, header, reviewed, triplets: all } of matcher.sentences(outline)) {
        const { sentence } = await snapshot.at(shard, index);
        const triplets = all
          .filter(matcher.triplet)
          .map(({ head, relation, tail, label, status }) => ({ head, relation, tail, label, status }));
        await printJson({ document: header.name, text: sentence.text, reviewed, note: sentence.note, triplets });
      }
    }
  });
}
