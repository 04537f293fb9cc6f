import { availableParallelism } from "node:os";
import { parseArgs, type ParseArgsOptionsConfig } from "node:util";
import { Extractors } from "../../src/main/model-process/extractors.ts";
import { defaultModelsDir } from "../../src/main/models/download.ts";

const COMMON = { threads: { type: "string" }, keep: { type: "string" } } as const;

interface Setting<Options extends ParseArgsOptionsConfig> {
  /** The folder of the data for rules. */
  readonly data: string;
  readonly rest: readonly string[];
  readonly values: ReturnType<typeof parseArgs<{ options: Options }>>["values"];
  /** A folder for slow results. */
  readonly keep?: string;
  readonly extractors: Extractors;
}

/** Reads the command line that the benchmarks for rules share. */
export function setUp<const Options extends ParseArgsOptionsConfig>(options: Options): Setting<Options> {
  const { positionals, values } = parseArgs({ allowPositionals: true, options: { ...options, ...COMMON } });
  const [data, ...rest] = positionals;
  if (!data) throw new Error("Name the folder of the data for rules. The script's first lines give its options.");
  const { threads = availableParallelism(), keep } = values as { threads?: string; keep?: string };
  const extractors = new Extractors(defaultModelsDir(), { threads: Number(threads) });
  return { data, rest, keep, extractors, values };
}
