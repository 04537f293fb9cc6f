import { join } from "node:path";
import { z } from "zod";
import { messageOf, TercetError } from "../../shared/error.ts";
import type { Feeds } from "../nn/program.ts";
import { input, type Value } from "../nn/value.ts";
import type { Parameter } from "../nn/weights.ts";
import { bert } from "./bert.ts";
import { WEIGHTS_FILE } from "./catalog.ts";
import { deberta } from "./deberta.ts";
import { lowRank } from "./low-rank.ts";
import { pack, type Sequence } from "./packing.ts";
import { readHeader, storedValue } from "./safetensors.ts";
import { loadTokenizer, readJson, type WordTokenizer } from "./tokenizer.ts";
import { type Architecture, type Checkpoint, type Config, configSchema } from "./transformer.ts";

const ARCHITECTURES: Record<Config["model_type"], { architecture: Architecture; prefix: string }> = {
  bert: { architecture: bert, prefix: "bert." },
  "deberta-v2": { architecture: deberta, prefix: "deberta." },
};

/** Low-rank adapters (Hu and others, 2022) sit on every matrix of the layers that they cover. */
export interface AdapterLayout {
  readonly rank: number;
  /** The share of the layers, from the bottom, that have none. */
  readonly bare: number;
}

export interface Adapters extends AdapterLayout {
  readonly parameter: Parameter;
}

/** A pretrained text encoder, as a graph whose weights stay in the model's file. */
export interface Encoder {
  /** The folder that a program built from `states` must be compiled with. */
  readonly folder: string;
  readonly width: number;
  readonly tokenize: WordTokenizer;
  readonly checkpoint: Checkpoint;
  /** The embeddings, then the output of each layer, all [rows, tokens, width]. */
  states(adapters?: Adapters, shortcuts?: Pick<Checkpoint, "int8" | "only">): Value[];
  /** The inputs of `states` for these sequences, and where each starts among the tokens of all rows. */
  feeds(sequences: readonly Sequence[]): { feeds: Feeds; starts: readonly number[] };
  /** The same encoder without its upper layers. */
  lowest(layers: number): Encoder;
}

export async function openEncoder(folder: string): Promise<Encoder> {
  const { data: whole, error } = configSchema.safeParse(await readJson(folder, "config.json"));
  if (error) throw new Error(`its config.json is not that of a BERT or DeBERTa-v3 model (${z.prettifyError(error)})`);
  const { architecture, prefix } = ARCHITECTURES[whole.model_type];
  const { tensors } = await readHeader(join(folder, WEIGHTS_FILE));

  const pretrained: Parameter = (name, shape) => {
    // The first BERT checkpoints have other names for a layer norm's weights.
    const first = name.replace("LayerNorm.weight", "LayerNorm.gamma").replace("LayerNorm.bias", "LayerNorm.beta");
    const stored = tensors.get(name) ?? tensors.get(prefix + name) ?? tensors.get(first) ?? tensors.get(prefix + first);
    if (stored?.shape.join() !== shape.join() || stored.type !== "float32") {
      throw new Error(`its weights have no float32 "${name}" of [${shape.join(", ")}]`);
    }
    return storedValue(WEIGHTS_FILE, stored);
  };

  const updates =
    (config: Config, { parameter, rank, bare }: Adapters): Checkpoint["update"] =>
    (name, outputs, inputs) => {
      if (Number(/^encoder\.layer\.(\d+)\./.exec(name)?.[1]) < bare * config.num_hidden_layers) return undefined;
      return lowRank(parameter, name, outputs, inputs, rank);
    };

  const tokenize = await loadTokenizer(folder);
  const encoderOf = (config: Config): Encoder => ({
    folder,
    width: config.hidden_size,
    tokenize,
    checkpoint: { config, weight: pretrained },

    states(adapters, shortcuts) {
      const checkpoint = { config, weight: pretrained, update: adapters && updates(config, adapters), ...shortcuts };
      const ids = input("ids", ["rows", "tokens"], "int32");
      return architecture.states(checkpoint, ids, input("tokenMask", ["rows", 1, "tokens", "tokens"]));
    },

    feeds(sequences) {
      const { ids, mask, positions, starts } = pack(sequences);
      return { starts, feeds: { ids, tokenMask: mask, ...architecture.positions(config, positions) } };
    },

    lowest: (layers) => encoderOf({ ...config, num_hidden_layers: Math.min(layers, config.num_hidden_layers) }),
  });
  return encoderOf(whole);
}

export async function loadEncoder(folder: string): Promise<Encoder> {
  try {
    return await openEncoder(folder);
  } catch (error) {
    const message = `Cannot load the encoder in ${folder}: ${messageOf(error)}. Run "tercet models pull" to repair it.`;
    throw new TercetError("damaged-file", message, { cause: error });
  }
}
