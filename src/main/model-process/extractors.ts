import { createHash } from "node:crypto";
import { stat } from "node:fs/promises";
import { messageOf, TercetError } from "../../shared/error.ts";
import { type ExtractorFile, readExtractor, unusableExtractor } from "../extraction/extractor-file.ts";
import { compileExtractor, type Extractor } from "../extraction/extractor.ts";
import { adaptersOf, WordFeatures } from "../extraction/word-features.ts";
import { modelFolder } from "../models/download.ts";
import { loadEncoder } from "../models/encoder.ts";
import type { Runtime } from "../nn/program.ts";
import { Leases } from "./leases.ts";

/** About 1,200 sentences of 25 words. */
const FEATURE_CACHE_BYTES = 160e6;

export type LoadedExtractor = Extractor & ExtractorFile & AsyncDisposable;

/** Loads extractors. Those with the same encoder and adapters share one compiled encoder and its cache. */
export class Extractors {
  readonly runtime: Runtime;
  readonly #modelsDir: string;
  readonly #features = new Leases<WordFeatures>(1);
  readonly #extractors = new Leases<LoadedExtractor>(2);

  constructor(modelsDir: string, runtime: Runtime) {
    this.#modelsDir = modelsDir;
    this.runtime = runtime;
  }

  async compile(file: ExtractorFile): Promise<LoadedExtractor> {
    const key = createHash("sha256").update(file.encoder.commit);
    for (const { data } of adaptersOf(file.weights).values()) key.update(data);
    await using held = new AsyncDisposableStack();
    const features = await this.#features.take(key.digest("hex"), async () => {
      const encoder = await loadEncoder(modelFolder(this.#modelsDir, file.encoder));
      return WordFeatures.load(encoder, file.weights, this.runtime, FEATURE_CACHE_BYTES);
    });
    const extractor = held.use(await compileExtractor(file.weights, held.use(features).resource, this.runtime));
    const owned = held.move();
    return { ...file, ...extractor, [Symbol.asyncDispose]: () => owned.disposeAsync() };
  }

  /** Disposing of the result gives it back; it stays loaded for the next call. */
  async open(path: string): Promise<LoadedExtractor> {
    // A project can be replaced by another at the same path.
    const { ino, mtimeMs } = await stat(path);
    const lease = await this.#extractors.take(`${path} ${ino} ${mtimeMs}`, async () =>
      this.compile(await readExtractor(path)).catch((error: unknown) => {
        throw error instanceof TercetError ? error : unusableExtractor(path, messageOf(error));
      }),
    );
    return { ...lease.resource, [Symbol.asyncDispose]: () => lease[Symbol.asyncDispose]() };
  }
}
