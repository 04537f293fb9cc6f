// How much of what the processor can multiply the encoder uses.
import { readFileSync } from "node:fs";
import { matmul } from "../../src/main/nn/arithmetic.ts";
import { Program } from "../../src/main/nn/program.ts";
import { seededRandom } from "../../src/main/nn/random.ts";
import { constant, type Data, input, operator, type Value } from "../../src/main/nn/value.ts";
import { printTable } from "../table.ts";

const SIDE = 2048;
const SHAPE = [SIDE, SIDE];
const RUNS = 10;

/** The operations a second of the fastest run, for a product with the input "rows". */
async function peakOf(product: Value, data: Data, threads: number): Promise<number> {
  await using program = await Program.compile({ product }, { threads });
  const times = await Array.fromAsync({ length: RUNS }, async () => {
    const started = performance.now();
    await program.run({ rows: { shape: SHAPE, data } });
    return (performance.now() - started) / 1000;
  });
  return (2 * SIDE ** 3) / Math.min(...times);
}

/**
 * `reached` is in operations a second. `flopsACycle` is what one core can do in float32. In 8 bits it does twice as
 * much, or four times with VNNI.
 */
export async function compareWithPeak(reached: number, threads: number, flopsACycle: number): Promise<void> {
  const processor = readFileSync("/proc/cpuinfo", "utf8");
  const megahertz = Number(/^cpu MHz\s*: (.*)$/m.exec(processor)?.[1]);
  const inTheory = threads * megahertz * 1e6 * flopsACycle;

  const floats = Float32Array.from({ length: SIDE ** 2 }, seededRandom(1));
  const bytes = Uint8Array.from(floats, (share) => 64 * share);
  const weights: Value = { shape: SHAPE, type: "int8", source: { kind: "constant", data: bytes } };
  const inFloats = matmul(input("rows", SHAPE), constant({ shape: SHAPE, data: floats }));
  const inBytes = operator("MatMulInteger", [input("rows", SHAPE, "uint8"), weights], { type: "int32" });
  const peaks = {
    "A large product in float32": await peakOf(inFloats, floats, threads),
    "A large product in 8 bits": await peakOf(inBytes, bytes, threads),
    "Theory, float32": inTheory,
    "Theory, 8 bits": inTheory * (/\bavx(?:512)?_vnni\b/.test(processor) ? 4 : 2),
  };
  printTable(
    `The encoder's ${Math.round(reached / 1e9)} billion operations a second, on ${threads} cores at ${Math.round(megahertz)} MHz`,
    Object.entries(peaks).map(([name, peak]) => ({
      Peak: name,
      "Billions a second": Math.round(peak / 1e9),
      "The encoder's share": `${Math.round((100 * reached) / peak)}%`,
    })),
  );
}
