// Runs the recipe of docs/cluster.md on local PySpark, and compares its output with that of one process.
// npm run build && node bench/cluster/spark.ts VIRTUAL_ENV DATA_DIR [SENTENCES]
import { execFile } from "node:child_process";
import {
  chmod,
  copyFile,
  glob,
  mkdir,
  mkdtempDisposable,
  readdir,
  readFile,
  symlink,
  writeFile,
} from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";
import { DEBERTA } from "../../src/main/models/catalog.ts";
import { defaultModelsDir, ensureModel, modelFolder } from "../../src/main/models/download.ts";
import { paths } from "../../src/main/paths.ts";
import { TERCET, tercet } from "../command.ts";
import { lsoieSentences } from "../sentences.ts";
import { printTable } from "../table.ts";

const PARTITIONS = 4;
const AWKWARD = [
  "",
  "Zoë Lefèvre opened a café in Besançon 🙂.",
  "   ",
  "李雷在北京工作。",
  'Ravi said "no"\tand left\u2028the C:\\ drive to Ada.',
  "Bolt hired Ravi.\r",
  "",
];

const [virtualEnv, data, count = "200"] = process.argv.slice(2);
if (!virtualEnv || !data) throw new Error("Usage: spark.ts VIRTUAL_ENV DATA_DIR [SENTENCES]");
await using scratch = await mkdtempDisposable(join(tmpdir(), "tercet-bench-"));
const at = (...path: string[]): string => join(scratch.path, ...path);

const page = await readFile(join(paths.root, "docs", "cluster.md"), "utf8");
await writeFile(at("extract.py"), /^```python\n(.*?)^```/ms.exec(page)![1]!);
await mkdir(at("bin"));
await symlink(TERCET[1], at("bin", "tercet"));

const lines = [...AWKWARD, ...lsoieSentences(data, "wiki").slice(0, Number(count)), ...AWKWARD];
// Spark cuts a file by bytes. A line of half of them leaves a partition with none that starts in it.
lines.push("-".repeat(Math.min(100_000, Buffer.byteLength(lines.join("\n")))), "Ada founded Acme.");
await writeFile(at("sentences.txt"), lines.join("\n"));
const expected = (await tercet("extract", "--lines", at("sentences.txt"))).output.split("\n");
const installed = await ensureModel(DEBERTA, { modelsDir: defaultModelsDir(), fetch });

/** The workers get a new models folder, which has nothing but the download. */
async function runRecipe(access: "shared" | "read-only"): Promise<Record<string, string | number>> {
  const folder = modelFolder(at(access), DEBERTA);
  await mkdir(folder, { recursive: true });
  for (const { name } of DEBERTA.files) await copyFile(join(installed, name), join(folder, name));
  if (access === "read-only") await chmod(folder, 0o555);
  await using _writable = { [Symbol.asyncDispose]: () => chmod(folder, 0o755) };

  const PATH = [at("bin"), resolve(virtualEnv!, "bin"), process.env["PATH"]].join(delimiter);
  const env = { ...process.env, PATH, TERCET_MODELS: at(access), SPARK_LOCAL_IP: "127.0.0.1" };
  const options = ["--master", `local[${PARTITIONS}]`, "--conf", "spark.ui.enabled=false"];
  const job = ["extract.py", "sentences.txt", `${access}-triplets`];
  await promisify(execFile)("spark-submit", [...options, ...job], { cwd: scratch.path, env });

  const files = (await Array.fromAsync(glob(at(`${access}-triplets`, "part-*")))).toSorted();
  const parts = await Array.fromAsync(files, (file) => readFile(file, "utf8"));
  const output = parts.join("").split("\n");
  const length = Math.max(output.length, expected.length);
  const differing = Array.from({ length }, (_, line) => line).filter((line) => output[line] !== expected[line]);
  for (const line of differing.slice(0, 3)) console.error(`One process: ${expected[line]}\nSpark: ${output[line]}`);
  if (differing.length > 0) process.exitCode = 1;
  return {
    "Models folder": access,
    "Files added to it": (await readdir(folder)).length - DEBERTA.files.length,
    Partitions: parts.length,
    Empty: parts.filter((part) => !part).length,
    Lines: output.length - 1,
    "Lines that differ": differing.length,
  };
}

printTable("Spark beside one process", [await runRecipe("shared"), await runRecipe("read-only")]);
