import { join } from "node:path";
import { messageOf, TercetError } from "../../shared/error.ts";
import { add, matmul } from "../nn/arithmetic.ts";
import { MASKED } from "../nn/layers.ts";
import type { Feeds } from "../nn/program.ts";
import { input, type Value } from "../nn/value.ts";
import type { Parameter } from "../nn/weights.ts";
import { bert } from "./bert.ts";
import { WEIGHTS_FILE } from "./catalog.ts";
import { deberta } from "./deberta.ts";
import { readHeader } from "./safetensors.ts";
import { loadTokenizer, readJson, type WordTokenizer } from "./tokenizer.ts";
import { type Architecture, type Config, configSchema } from "./transformer.ts";

const ARCHITECTURES: Record<Config["model_type"], { architecture: Architecture; prefix: string }> = {
  bert: { architecture: bert, prefix: "bert." },
  "deberta-v2": { architecture: deberta, prefix: "deberta." },
};

/** Low-rank adapters (Hu and others, 2022) sit on every matrix of the upper half of the layers. */
const ADAPTER_RANK = 16;

/** A pretrained text encoder, as a graph whose weights stay in the model's file. */
export interface Encoder {
  /** The folder that a program built from `states` must be compiled with. */
  readonly folder: string;
  readonly width: number;
  readonly tokenize: WordTokenizer;
  /** The embeddings, then the output of each layer, all [batch, tokens, width]. */
  states(adapters?: Parameter): Value[];
  /** The inputs of `states` for these token ids, padded to the longest. */
  feeds(sequences: readonly (readonly number[])[]): Feeds;
}

async function openEncoder(folder: string): Promise<Encoder> {
  const config = configSchema.parse(await readJson(folder, "config.json"));
  const { architecture, prefix } = ARCHITECTURES[config.model_type];
  const { tensors } = await readHeader(join(folder, WEIGHTS_FILE));

  const pretrained: Parameter = (name, shape) => {
    const stored = tensors.get(name) ?? tensors.get(prefix + name);
    if (stored?.shape.join() !== shape.join()) throw new Error(`${folder} has no "${name}" of [${shape.join(", ")}]`);
    const { offset, length } = stored;
    return { shape, type: "float32", source: { kind: "external", file: WEIGHTS_FILE, offset, length } };
  };

  const adapted =
    (adapters: Parameter): Parameter =>
    (name, shape) => {
      const [outputs = 0, inputs] = shape;
      const layer = Number(/^encoder\.layer\.(\d+)\./.exec(name)?.[1] ?? -1);
      if (inputs === undefined || layer < config.num_hidden_layers / 2) return pretrained(name, shape);
      const down = adapters(`${name}.down`, [ADAPTER_RANK, inputs], { deviation: 1 / Math.sqrt(inputs) });
      return add(pretrained(name, shape), matmul(adapters(`${name}.up`, [outputs, ADAPTER_RANK]), down));
    };

  return {
    folder,
    width: config.hidden_size,
    tokenize: await loadTokenizer(folder),

    states(adapters) {
      const checkpoint = { config, weight: adapters ? adapted(adapters) : pretrained };
      const ids = input("ids", ["batch", "tokens"], "int32");
      return architecture.states(checkpoint, ids, input("tokenMask", ["batch", 1, 1, "tokens"]));
    },

    feeds(sequences) {
      const [batch, tokens] = [sequences.length, Math.max(...sequences.map(({ length }) => length))];
      const ids = new Int32Array(batch * tokens);
      const mask = new Float32Array(batch * tokens);
      for (const [row, sequence] of sequences.entries()) {
        ids.set(sequence, row * tokens);
        mask.fill(MASKED, row * tokens + sequence.length, (row + 1) * tokens);
      }
      return {
        ids: { shape: [batch, tokens], data: ids },
        tokenMask: { shape: [batch, 1, 1, tokens], data: mask },
        ...architecture.positions(config, tokens),
      };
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
