import { createHash } from "node:crypto";
import { stat } from "node:fs/promises";
import { messageOf, TercetError } from "../../shared/error.ts";
import {
  type ExtractorFile,
  type ExtractorKind,
  readExtractor,
  readExtractorHeader,
  unusableExtractor,
} from "../extraction/extractor-file.ts";
import { compileExtractor, type Extractor } from "../extraction/extractor.ts";
import { checkLearned, type LabelledExtractor } from "../extraction/labelled/experts.ts";
import { compileLabelledPredictor, type LabelledPredictor } from "../extraction/labelled/predictor.ts";
import { Verifier } from "../extraction/labelled/verifier.ts";
import { adaptersOf, WordFeatures } from "../extraction/word-features.ts";
import { DEBERTA } from "../models/catalog.ts";
import { type LanguageModel, loadLanguageModel, type Precision } from "../models/language-model.ts";
import { loadEncoderOf } from "../models/own-encoder.ts";
import { languageModelNamed } from "../models/own-language-model.ts";
import { installedFolder } from "../models/own-model.ts";
import { readSafetensors } from "../models/safetensors.ts";
import type { Runtime } from "../nn/program.ts";
import { paths } from "../paths.ts";
import { Entailment } from "../rules/entailment.ts";
import { type Lease, Leases } from "./leases.ts";

/** About 1,200 sentences of 25 words. */
const FEATURE_CACHE_BYTES = 160e6;

type Loaded<Compiled> = Compiled & ExtractorFile & AsyncDisposable;
export type LoadedExtractor = Loaded<Extractor>;

/** A project can be replaced by another at the same path. */
async function identityOf(path: string): Promise<string> {
  const { ino, mtimeMs } = await stat(path);
  return `${path} ${ino} ${mtimeMs}`;
}

/** Loads extractors and language models. Extractors with the same encoder and adapters share one compiled encoder and its cache. */
export class Extractors {
  readonly runtime: Runtime;
  readonly labelledStarter: string;
  /** For the features of each encoder that is loaded from now on. */
  cacheBytes = FEATURE_CACHE_BYTES;
  readonly #modelsDir: string;
  readonly #features = new Leases<WordFeatures>(1);
  readonly #open = new Leases<LoadedExtractor>(2);
  readonly #labelled = new Leases<Loaded<LabelledPredictor>>(2);
  readonly #verifiers = new Leases<Verifier>(1);
  readonly #entailment = new Leases<Entailment>(1);
  readonly #languageModels = new Leases<LanguageModel>(1);

  constructor(modelsDir: string, runtime: Runtime, labelledStarter: string = paths.starters.labelled) {
    this.#modelsDir = modelsDir;
    this.runtime = runtime;
    this.labelledStarter = labelledStarter;
  }

  async features(file: ExtractorFile): Promise<Lease<WordFeatures>> {
    const key = createHash("sha256").update(`${file.encoder.commit} ${file.layers}`);
    for (const { data } of adaptersOf(file.weights).values()) key.update(data);
    return this.#features.take(key.digest("hex"), async () =>
      WordFeatures.load(await loadEncoderOf(this.#modelsDir, file.encoder), file, this.runtime, this.cacheBytes),
    );
  }

  async compile(file: ExtractorFile): Promise<LoadedExtractor> {
    return this.#compile(file, compileExtractor);
  }

  async compileLabelled(file: ExtractorFile): Promise<Loaded<LabelledPredictor>> {
    if (file.labelSet) checkLearned(file.weights, file.labelSet);
    return this.#compile(file, compileLabelledPredictor);
  }

  /** Disposing of the result gives it back; it stays loaded for the next call. */
  async open(path: string): Promise<LoadedExtractor> {
    return this.#take(this.#open, path, "open", (file) => this.compile(file));
  }

  /** A starter for labels, or a project's version together with the starter. Disposing gives them back. */
  async openLabelled(path: string): Promise<LabelledExtractor & Pick<ExtractorFile, "encoder"> & AsyncDisposable> {
    await using held = new AsyncDisposableStack();
    const take = async (from: string): Promise<Loaded<LabelledPredictor>> =>
      held.use(await this.#take(this.#labelled, from, "labelled", (file) => this.compileLabelled(file)));
    const { labelSet, explanations } = await readExtractorHeader(path);
    const starterPath = labelSet ? this.labelledStarter : path;
    const starter = await take(starterPath);
    const learned = labelSet && { predictor: await take(path), labelSet };
    const identity = await identityOf(starterPath);
    const owned = held.move();
    let verifier: Promise<Verifier> | undefined;
    const loadVerifier = async (): Promise<Verifier> => {
      const load = (): Promise<Verifier> => Verifier.load(starter.features.encoder, starter.weights, this.runtime);
      return owned.use(await this.#verifiers.take(identity, load)).resource;
    };
    return {
      encoder: starter.encoder,
      starter,
      learned,
      explained: learned && explanations && { explanations, weights: learned.predictor.weights, runtime: this.runtime },
      verifier: () => (verifier ??= loadVerifier()),
      [Symbol.asyncDispose]: () => owned.disposeAsync(),
    };
  }

  async entailment(): Promise<Lease<Entailment>> {
    return this.#entailment.take("", async () =>
      Entailment.load(await loadEncoderOf(this.#modelsDir, DEBERTA), this.runtime),
    );
  }

  async languageModelFolder(name?: string): Promise<string> {
    return installedFolder(this.#modelsDir, languageModelNamed(name), "language model");
  }

  /** `adapters` is the path of a safetensors file. Disposing of the result gives it back. */
  async languageModel(name?: string, adapters?: string, precision?: Precision): Promise<LanguageModel> {
    const folder = await this.languageModelFolder(name);
    const lease = await this.#languageModels.take([folder, adapters, precision].join("\n"), async () =>
      loadLanguageModel(folder, this.runtime, {
        precision,
        adapters: adapters ? await readSafetensors(adapters) : undefined,
      }),
    );
    return { ...lease.resource, [Symbol.asyncDispose]: () => lease[Symbol.asyncDispose]() };
  }

  async #compile<Compiled>(
    file: ExtractorFile,
    compile: (
      weights: ExtractorFile["weights"],
      features: WordFeatures,
      runtime: Runtime,
    ) => Promise<Compiled & AsyncDisposable>,
  ): Promise<Loaded<Compiled>> {
    await using held = new AsyncDisposableStack();
    const { resource: features } = held.use(await this.features(file));
    const compiled = held.use(await compile(file.weights, features, this.runtime));
    const owned = held.move();
    return { ...file, ...compiled, [Symbol.asyncDispose]: () => owned.disposeAsync() };
  }

  async #take<Resource extends AsyncDisposable>(
    leases: Leases<Resource>,
    path: string,
    kind: ExtractorKind,
    compile: (file: ExtractorFile) => Promise<Resource>,
  ): Promise<Resource> {
    const lease = await leases.take(await identityOf(path), async () => {
      const file = await readExtractor(path);
      if (file.kind !== kind) throw unusableExtractor(path, `it finds ${file.kind} triplets, not ${kind} ones`);
      return compile(file).catch((error: unknown) => {
        throw error instanceof TercetError ? error : unusableExtractor(path, messageOf(error));
      });
    });
    return { ...lease.resource, [Symbol.asyncDispose]: () => lease[Symbol.asyncDispose]() };
  }
}
