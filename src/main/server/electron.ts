import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { PROJECT_ARGUMENT } from "../../shared/bridge.ts";
import { paths } from "../paths.ts";

/** An Electron that fails sooner than this, for want of a display, a library or its sandbox, never showed a window. */
const START_UP_MS = 10_000;

/** The installed binary, if any. Importing the package would give its path too, but would download a missing one. */
function findElectron(): string | undefined {
  try {
    const folder = dirname(createRequire(import.meta.url).resolve("electron/package.json"));
    return join(folder, "dist", readFileSync(join(folder, "path.txt"), "utf8"));
  } catch {
    return undefined;
  }
}

/** Runs the desktop app until it ends, and gives its exit code; or null if Electron is missing or cannot start here. */
export async function runElectron(project?: string, binary = findElectron()): Promise<number | null> {
  if (!binary) return null;
  const started = performance.now();
  const child = spawn(binary, [paths.root, ...(project ? [PROJECT_ARGUMENT + resolve(project)] : [])], {
    stdio: "inherit",
    // Terminals inside Electron editors set the first of these, which would turn the binary into plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined, ORT_DISABLE_TELEMETRY: "1" },
  });
  const [code] = (await once(child, "exit").catch(() => [null])) as [number | null];
  return code !== 0 && performance.now() - started < START_UP_MS ? null : (code ?? 1);
}
