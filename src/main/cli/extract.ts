import type { AnnotatedDocument } from "../../shared/document.ts";
import { type Explored, withSuggestions } from "../../shared/edits/suggest.ts";
import type { JobOptions } from "../../shared/progress.ts";
import type { Sentence } from "../../shared/sentence.ts";
import { BATCH_SENTENCES, explore } from "../api/extractor.ts";
import { inputOf } from "../api/training-sentences.ts";
import { formatCarb } from "../formats/carb.ts";
import { formatJsonl } from "../formats/jsonl-writer.ts";
import { emptyInput, readDocuments } from "../formats/read.ts";
import { chooseExtractor, type ChosenExtractor, type ExtractorOptions } from "./chosen-extractor.ts";
import { inputsOf, STANDARD_INPUT } from "./inputs.ts";
import { startModels } from "./models.ts";
import { print, warn, withProgress } from "./terminal.ts";

interface ExtractOptions extends ExtractorOptions {
  readonly lines?: boolean;
  readonly open?: boolean;
  readonly search?: number;
  readonly minConfidence?: number;
  readonly format: "jsonl" | "carb";
}

type Found = ReadonlyMap<Sentence, Explored[]>;

export async function extract(files: string[], options: ExtractOptions): Promise<void> {
  const { lines, search: plays, minConfidence, threads, format } = options;
  const inputs = await inputsOf(files);
  await using extractor = await chooseExtractor(options, options.open ? "open" : undefined);
  if (extractor.labelSet && plays !== undefined) {
    warn(["--search has no effect with labels, whose search has a fixed size. Add --open for open triplets."]);
  }
  const isListed = ({ chosen, confidence }: Explored): boolean =>
    minConfidence === undefined ? chosen : confidence >= minConfidence;
  using models = startModels(threads);

  async function find(sentences: readonly Sentence[], job: JobOptions): Promise<Found> {
    const explored = await explore(models, extractor, sentences.map(inputOf), { ...job, plays });
    return new Map(sentences.map((sentence, index) => [sentence, explored[index]!.filter(isListed)]));
  }

  for (const input of inputs) {
    let isEmpty = true;
    for await (const arrived of readDocuments(input, lines ? "lines" : undefined)) {
      for (const documents of batchesOf(arrived)) {
        const sentences = documents.flatMap((document) => document.sentences);
        isEmpty = false;
        const found = await withProgress((job) => find(sentences, job));
        const texts = documents.map((document) =>
          format === "carb" ? asCarb(document, found) : asJsonl(document, found, extractor),
        );
        await print(texts.join(""));
      }
    }
    // A batch engine hands some workers no lines at all.
    if (isEmpty && lines && input === STANDARD_INPUT) warn([emptyInput(input).message]);
    else if (isEmpty) throw emptyInput(input);
  }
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
function asJsonl(document: AnnotatedDocument, found: Found, { version, labelSet }: ChosenExtractor): string {
  const by = { version, stamp: version, labels: labelSet?.labels ?? [], newId: () => "" };
  const sentences = document.sentences.map((sentence) =>
    sentence.reviewed ? sentence : withSuggestions(sentence, found.get(sentence)!, by),
  );
  return formatJsonl({ ...document, sentences });
}
