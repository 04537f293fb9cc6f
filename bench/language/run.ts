// Tokens a second for one batch, beside PyTorch transformers and llama.cpp, in one run.
// node bench/language/run.ts PYTHON LLAMA_BATCHED_BENCH [135M|360M]
import { execFileSync } from "node:child_process";
import { mkdtempDisposable } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { defaultModelsDir, ensureModel } from "../../src/main/models/download.ts";
import { loadLanguageModel } from "../../src/main/models/language-model.ts";
import { languageModelNamed } from "../../src/main/models/own-language-model.ts";
import { sample } from "../../src/main/models/sampling.ts";
import { seededRandom } from "../../src/main/nn/random.ts";
import { promptOf } from "../../src/main/synthesis/prompt.ts";

const [BATCH, NEW_TOKENS] = [32, 40];

const [python, llamaBench, size] = process.argv.slice(2);
if (!python || !llamaBench) throw new Error("Usage: run.ts PYTHON LLAMA_BATCHED_BENCH [135M|360M]");
const threads = availableParallelism();
const folder = await ensureModel(languageModelNamed(size), { modelsDir: defaultModelsDir(), fetch });
const call = (program: string, ...parameters: (string | number)[]): string =>
  execFileSync(program, parameters.map(String), { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });
const peers = join(import.meta.dirname, "peers.py");
const print = (name: string, seconds: number): void =>
  console.log(`${name}\t${Math.round((BATCH * NEW_TOKENS) / seconds)} tokens/s`);

await using model = await loadLanguageModel(folder, { threads });
const prompt = model.encode(promptOf({ label: { name: "employer" }, isTuned: false, corpus: [], shots: [] }));
async function generate(tokens: readonly number[], maxTokens: number): Promise<void> {
  const decoder = await model.begin(tokens.slice(0, -1));
  const starts = Array.from({ length: BATCH }, () => ({ from: decoder.root, tokens: tokens.slice(-1) }));
  await sample(decoder, starts, { temperature: 1, random: seededRandom(1), maxTokens });
}
console.log(`A prompt of ${prompt.length} tokens, then ${BATCH} × ${NEW_TOKENS} new ones, on ${threads} threads`);
// Another prompt warms it up, so that the timed one is not in the cache.
await generate(prompt.slice(1), 2);
const started = performance.now();
await generate(prompt, NEW_TOKENS);
print("Tercet, int8", (performance.now() - started) / 1000);

for (const type of ["float32", "bfloat16"]) {
  print(`PyTorch, ${type}`, Number(call(python, peers, "time", folder, type, threads, BATCH, NEW_TOKENS, ...prompt)));
}

await using scratch = await mkdtempDisposable(join(tmpdir(), "tercet-bench-"));
const file = join(scratch.path, "model.gguf");
call(python, peers, "gguf", folder, file);
const sizes = ["-npp", prompt.length, "-ntg", NEW_TOKENS, "-npl", BATCH, "-pps", "-kvu", "-c", 2048];
const output = call(llamaBench, "-m", file, "-t", threads, ...sizes, "--output-format", "jsonl");
print("llama.cpp, Q8_0", (JSON.parse(/\{.*\}/.exec(output)![0]) as { t: number }).t);
