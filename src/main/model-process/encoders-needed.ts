import { readExtractorHeader } from "../extraction/extractor-file.ts";
import { type BaseModel, DEBERTA } from "../models/catalog.ts";
import { encoderNamed } from "../models/own-encoder.ts";
import type { Kind, RequestOf } from "./protocol.ts";

/** The encoders that a job runs on. */
export async function encodersNeeded(kind: Kind, request: RequestOf<Kind>): Promise<Set<BaseModel>> {
  const { extractor, starter, encoder } = request as Partial<Record<string, string>>;
  const files = [extractor, starter].filter((path) => path !== undefined);
  const needed = new Set(await Array.fromAsync(files, async (path) => (await readExtractorHeader(path)).encoder));
  // All work but open extraction uses the verifier or the starter for labels.
  if (kind !== "extract" && kind !== "retrain") needed.add(DEBERTA);
  const named = encoder && encoderNamed(encoder);
  return named ? needed.add(named) : needed;
}
