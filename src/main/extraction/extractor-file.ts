import { open, rename } from "node:fs/promises";
import { TercetError } from "../../shared/error.ts";
import { type BaseModel, ENCODERS } from "../models/catalog.ts";
import { readHeader, readSafetensors, toSafetensors } from "../models/safetensors.ts";
import type { Weights } from "../nn/weights.ts";

/** Names the networks and their inputs. A change to either needs a new name. */
const FORMAT = "tercet-open-extractor-1";

const HOLD_OUTS = ["group", "sentence", "nothing"] as const;
/** Which fifth of its project an extractor did not train on. */
export type HoldOut = (typeof HOLD_OUTS)[number];

export interface ExtractorHeader {
  readonly encoder: BaseModel;
  /** Absent for a starter, which has seen nothing of any project. */
  readonly holdOut?: HoldOut;
}

/** An extractor as it is stored: one safetensors file. */
export interface ExtractorFile extends ExtractorHeader {
  readonly weights: Weights;
}

export function unusableExtractor(path: string, cause: string): TercetError {
  return new TercetError("damaged-file", `Cannot use the extractor ${path}: ${cause}.`);
}

function nameOf({ repository, commit }: BaseModel): string {
  return `${repository}@${commit}`;
}

export async function readExtractorHeader(path: string): Promise<ExtractorHeader> {
  const { format = "unnamed", encoder: name = "unnamed", holdOut } = (await readHeader(path)).metadata;
  if (format !== FORMAT) throw unusableExtractor(path, `its format is "${format}", not "${FORMAT}"`);
  const encoder = ENCODERS.find((model) => nameOf(model) === name);
  if (!encoder) throw unusableExtractor(path, `it needs an encoder that Tercet does not know, "${name}"`);
  return { encoder, holdOut: HOLD_OUTS.find((each) => each === holdOut) };
}

export async function readExtractor(path: string): Promise<ExtractorFile> {
  const header = await readExtractorHeader(path);
  const weights = await readSafetensors(path);
  for (const [name, { data }] of weights) {
    if (!data.every(Number.isFinite)) throw unusableExtractor(path, `"${name}" holds something other than numbers`);
  }
  return { ...header, weights };
}

/** The file appears whole or not at all. */
export async function writeExtractor(path: string, { encoder, holdOut, weights }: ExtractorFile): Promise<void> {
  {
    await using file = await open(`${path}.part`, "w");
    await file.writeFile(
      toSafetensors(weights, { format: FORMAT, encoder: nameOf(encoder), ...(holdOut && { holdOut }) }),
    );
    await file.sync();
  }
  await rename(`${path}.part`, path);
}
