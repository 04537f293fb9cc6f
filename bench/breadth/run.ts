// Times each feature on one sentence, and on large inputs that nothing was tuned to. docs/speed.md has the method.
import { mkdir, mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { timeCommands } from "./commands.ts";
import { writeInputs } from "./inputs.ts";
import { Times } from "./stopwatch.ts";
import { timeWindow } from "./window.ts";

const HOSTS = { commands: timeCommands, window: timeWindow };

const [data, ...chosen] = process.argv.slice(2);
if (!data) throw new Error("Usage: run.ts DATA_DIR [commands|window] [small|large]");
await using scratch = await mkdtempDisposable(join(tmpdir(), "tercet-bench-"));

/** Those that the arguments name, or else all. */
function chosenOf<Item>(items: Record<string, Item>): [string, Item][] {
  const named = Object.entries(items).filter(([name]) => chosen.includes(name));
  return named.length > 0 ? named : Object.entries(items);
}

const sizes = chosenOf(writeInputs(data, scratch.path));
for (const [host, timeFeatures] of chosenOf(HOSTS)) {
  const times = new Times();
  using _printed = { [Symbol.dispose]: () => times.print(`The ${host}`) };
  for (const [size, inputs] of sizes) {
    const folder = join(scratch.path, `${host}-${size}`);
    await mkdir(folder);
    await timeFeatures(inputs, folder, times.stopwatch(inputs.size));
  }
}
