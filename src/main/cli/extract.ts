import type { AnnotatedDocument } from "../../shared/document.ts";
import { withSuggestions } from "../../shared/edits/suggest.ts";
import type { Extraction } from "../../shared/extraction.ts";
import { STARTER } from "../../shared/extractor-version.ts";
import type { JobOptions } from "../../shared/progress.ts";
import type { Sentence } from "../../shared/sentence.ts";
import { extractorPath } from "../api/extractor-path.ts";
import { formatCarb } from "../formats/carb.ts";
import { formatJsonl } from "../formats/jsonl-writer.ts";
import { emptyInput, readDocuments } from "../formats/read.ts";
import { inputsOf, STANDARD_INPUT } from "./inputs.ts";
import { startModels } from "./models.ts";
import { print, warn, withProgress } from "./terminal.ts";

const BATCH_SENTENCES = 128;

interface ExtractOptions {
  readonly lines?: boolean;
  readonly project?: string;
  readonly search: number;
  readonly minConfidence?: number;
  readonly threads?: number;
  readonly format: "jsonl" | "carb";
}

type Found = ReadonlyMap<Sentence, Extraction[]>;

export async function extract(files: string[], options: ExtractOptions): Promise<void> {
  const { lines, project, search: plays, minConfidence, threads, format } = options;
  const inputs = await inputsOf(files);
  const version = project === undefined ? STARTER : await currentVersion(project);
  const extractor = extractorPath(project ?? "", version);
  const isListed = ({ chosen, confidence }: Extraction): boolean =>
    minConfidence === undefined ? chosen : confidence >= minConfidence;
  using models = startModels(threads);

  async function find(sentences: readonly Sentence[], { onProgress }: JobOptions): Promise<Found> {
    const found = new Map<Sentence, Extraction[]>();
    for (let done = 0; done < sentences.length; done += BATCH_SENTENCES) {
      if (done > 0) onProgress?.({ stage: "Extracting", fraction: done / sentences.length });
      const batch = sentences.slice(done, done + BATCH_SENTENCES);
      const request = { extractor, plays, sentences: batch.map(({ text }) => ({ text })) };
      const explored = await models.run("extract", request, { onProgress });
      batch.forEach((sentence, index) => found.set(sentence, explored[index]!.filter(isListed)));
    }
    return found;
  }

  for (const input of inputs) {
    let isEmpty = true;
    for await (const arrived of readDocuments(input, lines ? "lines" : undefined)) {
      for (const documents of batchesOf(arrived)) {
        const sentences = documents.flatMap((document) => document.sentences);
        isEmpty = false;
        const found = await withProgress((job) => find(sentences, job));
        const texts = documents.map((document) =>
          format === "carb" ? asCarb(document, found) : asJsonl(document, found, version),
        );
        await print(texts.join(""));
      }
    }
    // A batch engine hands some workers no lines at all.
    if (isEmpty && lines && input === STANDARD_INPUT) warn([emptyInput(input).message]);
    else if (isEmpty) throw emptyInput(input);
  }
}

async function currentVersion(folder: string): Promise<string> {
  const { readProject } = await import("../project/reader.ts");
  await using project = await readProject(folder);
  warn(project.notices);
  return project.snapshot.state.settings.extractors.current;
}

/** Groups documents so that output follows after about one batch of sentences. */
function* batchesOf(documents: readonly AnnotatedDocument[]): Generator<AnnotatedDocument[]> {
  let batch: AnnotatedDocument[] = [];
  let sentences = 0;
  for (const document of documents) {
    batch.push(document);
    sentences += document.sentences.length;
    if (sentences < BATCH_SENTENCES) continue;
    yield batch;
    batch = [];
    sentences = 0;
  }
  if (batch.length > 0) yield batch;
}

function asCarb({ sentences }: AnnotatedDocument, found: Found): string {
  return sentences.map((sentence) => formatCarb(sentence.text, found.get(sentence)!)).join("");
}

/** The new triplets get no ids, so the same input always gives the same output. */
function asJsonl(document: AnnotatedDocument, found: Found, version: string): string {
  const sentences = document.sentences.map((sentence) =>
    sentence.reviewed ? sentence : withSuggestions(sentence, found.get(sentence)!, version, () => ""),
  );
  return formatJsonl({ ...document, sentences });
}
