import { Readable } from "node:stream";
import type { AnnotatedDocument } from "../../shared/document.ts";
import { type Explored, withSuggestions } from "../../shared/edits/suggest.ts";
import type { JobOptions } from "../../shared/progress.ts";
import type { Sentence } from "../../shared/sentence.ts";
import { explore } from "../api/extractor.ts";
import { inputOf } from "../api/training-sentences.ts";
import { formatCarb } from "../formats/carb.ts";
import { formatJsonl } from "../formats/jsonl-writer.ts";
import { emptyInput, readDocuments } from "../formats/read.ts";
import { DEFAULT_THREADS } from "../model-process/protocol.ts";
import { chooseExtractor, type ChosenExtractor, type ExtractorOptions } from "./chosen-extractor.ts";
import { encoderAdviser } from "./encoder-advice.ts";
import { inputsOf, STANDARD_INPUT } from "./inputs.ts";
import { ModelPool } from "./model-pool.ts";
import { print, warn, withProgress } from "./terminal.ts";

interface ExtractOptions extends ExtractorOptions {
  readonly lines?: boolean;
  readonly open?: boolean;
  readonly search?: number;
  readonly minConfidence?: number;
  readonly format: "jsonl" | "carb";
}

/** Each takes half a gigabyte. With labels, nearly all the time is native, and one process with all threads does as well. */
const MAX_PROCESSES = 4;

/** Documents that are printed together, and the sentences that a batch of theirs should have. */
interface Group {
  readonly documents: readonly AnnotatedDocument[];
  readonly size: number;
}

type Found = ReadonlyMap<Sentence, Explored[]>;

export async function extract(files: string[], options: ExtractOptions): Promise<void> {
  const { lines, search: plays, minConfidence, threads = DEFAULT_THREADS, format } = options;
  const inputs = await inputsOf(files);
  await using extractor = await chooseExtractor(options, options.open ? "open" : undefined);
  if (extractor.labelSet && plays !== undefined) {
    warn(["--search has no effect with labels, whose search has a fixed size. Add --open for open triplets."]);
  }
  const isListed = ({ chosen, confidence }: Explored): boolean =>
    minConfidence === undefined ? chosen : confidence >= minConfidence;
  const advise = await encoderAdviser(extractor.path, options);
  using pool = new ModelPool(threads, extractor.labelSet ? 1 : MAX_PROCESSES);

  async function find(sentences: readonly Sentence[], size: number, job: JobOptions): Promise<Found> {
    let done = 0;
    // A long document makes a group of several batches.
    const parts = Math.max(1, Math.round(sentences.length / size));
    const batches = Map.groupBy(sentences, (_, index) => Math.floor((index * parts) / sentences.length)).values();
    const found = batches.map(async (batch) => {
      const explored = await pool.use((models) => explore(models, extractor, batch.map(inputOf), { ...job, plays }));
      job.onProgress?.({ stage: "Extracting", fraction: (done += batch.length) / sentences.length });
      return batch.map((sentence, index) => [sentence, explored[index]!.filter(isListed)] as const);
    });
    return new Map((await Promise.all(found)).flat());
  }

  async function outputOf({ documents, size }: Group): Promise<string> {
    const sentences = documents.flatMap((document) => document.sentences);
    advise(sentences);
    const found = await withProgress((job) => find(sentences, size, job));
    return documents
      .map((each) => (format === "carb" ? asCarb(each, found) : asJsonl(each, found, extractor)))
      .join("");
  }

  for (const input of inputs) {
    let isEmpty = true;
    const batches = Readable.from(batchesOf(readDocuments(input, lines ? "lines" : undefined), pool), {
      highWaterMark: 1,
    });
    for await (const text of batches.map(outputOf, { concurrency: pool.size + 1 })) {
      isEmpty = false;
      await print(text as string);
    }
    // A batch engine hands some workers no lines at all.
    if (isEmpty && lines && input === STANDARD_INPUT) warn([emptyInput(input).message]);
    else if (isEmpty) throw emptyInput(input);
  }
}

/** Groups documents so that output follows after about one batch of sentences. */
async function* batchesOf(
  arriving: AsyncIterable<readonly AnnotatedDocument[]>,
  pool: ModelPool,
): AsyncGenerator<Group> {
  for await (const documents of arriving) {
    const size = pool.batchSize(documents.reduce((sum, { sentences }) => sum + sentences.length, 0));
    let batch: AnnotatedDocument[] = [];
    let sentences = 0;
    for (const document of documents) {
      batch.push(document);
      sentences += document.sentences.length;
      if (sentences < size) continue;
      yield { documents: batch, size };
      batch = [];
      sentences = 0;
    }
    if (batch.length > 0) yield { documents: batch, size };
  }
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
