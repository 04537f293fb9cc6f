import { join } from "node:path";
import { z } from "zod";
import { messageOf, TercetError } from "../../shared/error.ts";
import { add, matmul } from "../nn/arithmetic.ts";
import { MASKED } from "../nn/layers.ts";
import type { Feeds } from "../nn/program.ts";
import { input, type Tensor, type Value } from "../nn/value.ts";
import type { Parameter } from "../nn/weights.ts";
import { bert } from "./bert.ts";
import { WEIGHTS_FILE } from "./catalog.ts";
import { deberta } from "./deberta.ts";
import { readHeader } from "./safetensors.ts";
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

/**
 * A text's token ids, then those of claims about it. A claim reads the text and itself, and the text reads no claim,
 * so that one pass judges them all, each as if it came alone.
 */
export type Row = readonly [text: readonly number[], ...claims: (readonly number[])[]];

/** A pretrained text encoder, as a graph whose weights stay in the model's file. */
export interface Encoder {
  /** The folder that a program built from `states` must be compiled with. */
  readonly folder: string;
  readonly width: number;
  readonly tokenize: WordTokenizer;
  readonly checkpoint: Checkpoint;
  /** The embeddings, then the output of each layer, all [batch, tokens, width]. */
  states(adapters?: Adapters): Value[];
  /** The inputs of `states` for these rows, padded to the longest. */
  feeds(rows: readonly Row[]): Feeds;
}

function layOut(rows: readonly Row[]): Record<"ids" | "positions", Tensor<Int32Array>> & { tokenMask: Tensor } {
  const [batch, tokens] = [rows.length, Math.max(...rows.map((row) => row.flat().length))];
  const [ids, positions] = [new Int32Array(batch * tokens), new Int32Array(batch * tokens)];
  const mask = new Float32Array(batch * tokens ** 2).fill(MASKED);
  for (const [index, row] of rows.entries()) {
    const [first, { length }] = [index * tokens, row[0]];
    let start = 0;
    for (const segment of row) {
      ids.set(segment, first + start);
      for (let token = 0; token < segment.length; token++) {
        // A claim's opening token stands where the text's does, and its words follow the text.
        positions[first + start + token] = start === 0 || token === 0 ? token : length + token - 1;
        const keys = (first + start + token) * tokens;
        mask.fill(0, keys, keys + length).fill(0, keys + start, keys + start + segment.length);
      }
      start += segment.length;
    }
  }
  return {
    ids: { shape: [batch, tokens], data: ids },
    positions: { shape: [batch, tokens], data: positions },
    tokenMask: { shape: [batch, 1, tokens, tokens], data: mask },
  };
}

export async function openEncoder(folder: string): Promise<Encoder> {
  const { data: config, error } = configSchema.safeParse(await readJson(folder, "config.json"));
  if (error) throw new Error(`its config.json is not that of a BERT or DeBERTa-v3 model (${z.prettifyError(error)})`);
  const { architecture, prefix } = ARCHITECTURES[config.model_type];
  const { tensors } = await readHeader(join(folder, WEIGHTS_FILE));

  const pretrained: Parameter = (name, shape) => {
    // The first BERT checkpoints have other names for a layer norm's weights.
    const first = name.replace("LayerNorm.weight", "LayerNorm.gamma").replace("LayerNorm.bias", "LayerNorm.beta");
    const stored = tensors.get(name) ?? tensors.get(prefix + name) ?? tensors.get(first) ?? tensors.get(prefix + first);
    if (stored?.shape.join() !== shape.join() || stored.half) {
      throw new Error(`its weights have no float32 "${name}" of [${shape.join(", ")}]`);
    }
    const { offset, length } = stored;
    return { shape, type: "float32", source: { kind: "external", file: WEIGHTS_FILE, offset, length } };
  };

  const adapted =
    ({ parameter, rank, bare }: Adapters): Parameter =>
    (name, shape) => {
      const [outputs = 0, inputs] = shape;
      const layer = Number(/^encoder\.layer\.(\d+)\./.exec(name)?.[1] ?? -1);
      if (inputs === undefined || layer < bare * config.num_hidden_layers) return pretrained(name, shape);
      const down = parameter(`${name}.down`, [rank, inputs], { deviation: 1 / Math.sqrt(inputs) });
      return add(pretrained(name, shape), matmul(parameter(`${name}.up`, [outputs, rank]), down));
    };

  return {
    folder,
    width: config.hidden_size,
    tokenize: await loadTokenizer(folder),
    checkpoint: { config, weight: pretrained },

    states(adapters) {
      const checkpoint = { config, weight: adapters ? adapted(adapters) : pretrained };
      const ids = input("ids", ["batch", "tokens"], "int32");
      return architecture.states(checkpoint, ids, input("tokenMask", ["batch", 1, "tokens", "tokens"]));
    },

    feeds(rows) {
      const { positions, ...feeds } = layOut(rows);
      return { ...feeds, ...architecture.positions(config, positions) };
    },
  };
}

export async function loadEncoder(folder: string): Promise<Encoder> {
  try {
    return await openEncoder(folder);
  } catch (error) {
    const message = `Cannot load the encoder in ${folder}: ${messageOf(error)}. Run "tercet models pull" to repair it.`;
    throw new TercetError("damaged-file", message, { cause: error });
  }
}
