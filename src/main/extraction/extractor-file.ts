import { z } from "zod";
import { TercetError } from "../../shared/error.ts";
import type { LabelSet } from "../../shared/labelled.ts";
import { Explanation } from "../../shared/rule.ts";
import { Schema } from "../../shared/schema.ts";
import type { BaseModel } from "../models/catalog.ts";
import { encoderNamed } from "../models/own-encoder.ts";
import { modelName } from "../models/own-model.ts";
import { readHeader, readSafetensors, toSafetensors } from "../models/safetensors.ts";
import type { Weights } from "../nn/weights.ts";
import { writeDurably } from "../project/durable-file.ts";

/** Each names its networks and their inputs. A change to either needs a new name. */
const FORMATS = { open: "tercet-open-extractor-1", labelled: "tercet-labelled-extractor-1" } as const;
/** A file with `layers` has this after its format, since a Tercet that ignored them would give wrong results. */
const LAYERED = "-layers";
export type ExtractorKind = keyof typeof FORMATS;

const HOLD_OUTS = ["group", "sentence", "nothing"] as const;
/** Which fifth of its project an extractor did not train on. */
export type HoldOut = (typeof HOLD_OUTS)[number];

export interface ExtractorHeader {
  readonly kind: ExtractorKind;
  readonly encoder: BaseModel;
  /** With this, only so many of the encoder's layers run, and in 8 bits unless they have adapters. */
  readonly layers?: number;
  /** Absent for a starter, which has seen nothing of any project. */
  readonly holdOut?: HoldOut;
  /** What a project's labelled extractor trained with. */
  readonly labelSet?: LabelSet;
  readonly explanations?: readonly Explanation[];
}

/** An extractor as it is stored: one safetensors file. */
export interface ExtractorFile extends ExtractorHeader {
  readonly weights: Weights;
}

export function unusableExtractor(path: string, cause: string): TercetError {
  return new TercetError("damaged-file", `Cannot use the extractor ${path}: ${cause}.`);
}

const StoredLabelSet = z.object({ labels: Schema.shape.labels, types: Schema.shape.types });

function parseList<List>(path: string, noun: string, schema: z.ZodType<List>, json: string): List {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    throw unusableExtractor(path, `its list of ${noun} is damaged`);
  }
}

export async function readExtractorHeader(path: string): Promise<ExtractorHeader> {
  const {
    format = "unnamed",
    encoder: name = "unnamed",
    layers,
    holdOut,
    labelSet,
    explanations,
  } = (await readHeader(path)).metadata;
  const kind = (["open", "labelled"] as const).find((each) => FORMATS[each] + (layers ? LAYERED : "") === format);
  if (!kind) throw unusableExtractor(path, `its format is "${format}", which this Tercet does not know`);
  const encoder = encoderNamed(name);
  if (!encoder) throw unusableExtractor(path, `it needs an encoder that Tercet does not know, "${name}"`);
  if (layers && !/^[1-9]\d*$/.test(layers)) throw unusableExtractor(path, `"${layers}" is no number of layers`);
  return {
    kind,
    encoder,
    ...(layers && { layers: Number(layers) }),
    holdOut: HOLD_OUTS.find((each) => each === holdOut),
    ...(labelSet && { labelSet: parseList(path, "labels", StoredLabelSet, labelSet) }),
    ...(explanations && { explanations: parseList(path, "explanations", z.array(Explanation), explanations) }),
  };
}

export async function readExtractor(path: string): Promise<ExtractorFile> {
  const header = await readExtractorHeader(path);
  const weights = await readSafetensors(path);
  for (const [name, { data }] of weights) {
    if (!data.every(Number.isFinite)) throw unusableExtractor(path, `"${name}" holds something other than numbers`);
  }
  return { ...header, weights };
}

/** The file appears whole or not at all. `half` stores the weights as float16. */
export async function writeExtractor(path: string, file: ExtractorFile, half = false): Promise<void> {
  const { kind, encoder, layers, holdOut, labelSet, explanations, weights } = file;
  const metadata = {
    format: FORMATS[kind] + (layers ? LAYERED : ""),
    encoder: modelName(encoder),
    ...(layers && { layers: String(layers) }),
    ...(holdOut && { holdOut }),
    ...(labelSet && { labelSet: JSON.stringify(labelSet) }),
    ...(explanations?.length && { explanations: JSON.stringify(explanations) }),
  };
  await writeDurably(path, toSafetensors(weights, metadata, half));
}
