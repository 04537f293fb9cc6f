// Times the built command from launch to exit: one example, and 25 for each of three labels.
// npm run build && node bench/synthesis/speed.ts [135M|360M]
import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DEFAULT_GENERATOR } from "../../src/shared/language-model.ts";
import { tercet } from "../command.ts";

const LABELS = ["employer\t[X] works for [Y]", "place of birth", "treats\t[X] is used to treat [Y]"];

await using folder = await mkdtempDisposable(join(tmpdir(), "tercet-bench-"));
const file = join(folder.path, "labels.txt");
await writeFile(file, LABELS.join("\n"));
const names = LABELS.map((line) => line.split("\t")[0]!);
for (const [name, count] of [[names[0]!, "1"], ...names.map((each) => [each, "25"])] as const) {
  const model = process.argv[2] ?? DEFAULT_GENERATOR;
  const outcome = await tercet(
    "synthesize",
    "--labels",
    file,
    "--label",
    name,
    "--count",
    count,
    "--model",
    model,
  ).then(
    ({ seconds, megabytes }) => `${seconds.toFixed(1)} s, ${Math.round(megabytes)} MB`,
    () => "failed",
  );
  console.log(`${count} for "${name}": ${outcome}`);
}
