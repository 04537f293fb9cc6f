import { homedir } from "node:os";
import { join, resolve } from "node:path";
import envPaths from "env-paths";

/** Where the settings and new projects go, the same under Electron and in the browser. `TERCET_HOME` moves both. */
export function userFolders(): { readonly dataDir: string; readonly projectsDir: string } {
  const home = process.env.TERCET_HOME;
  if (home) return { dataDir: resolve(home, "settings"), projectsDir: resolve(home, "projects") };
  return { dataDir: envPaths("tercet", { suffix: "" }).config, projectsDir: join(homedir(), "Tercet") };
}
