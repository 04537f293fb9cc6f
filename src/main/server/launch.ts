import open from "open";
import { createCore } from "../api/core.ts";
import { forkModelProcess } from "../model-process/fork.ts";
import { paths } from "../paths.ts";
import { userFolders } from "../user-folders.ts";
import { runElectron } from "./electron.ts";
import { serve } from "./serve.ts";

export interface LaunchOptions {
  /** The folder of a project to open. */
  readonly project?: string;
  /** Use the browser even if Electron is there. */
  readonly browser: boolean;
}

/** Opens the workbench, and returns once it has been closed. */
export async function launch({ project, browser }: LaunchOptions): Promise<void> {
  if (!browser) {
    const exitCode = await runElectron(project);
    if (exitCode !== null) {
      process.exitCode = exitCode;
      return;
    }
    console.error("Electron is not available here, so Tercet opens in your browser.");
  }

  const core = createCore({ ...userFolders(), fetch, startModelProcess: forkModelProcess(paths.modelProcess) });
  try {
    if (project) await core.openProject(project);
    const server = await serve(core.router, paths.renderer);
    const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
    console.log(server.url);
    console.error("Tercet is running at this address. Press Ctrl+C to stop it.");
    if (process.env.BROWSER !== "none") {
      await open(server.url).catch(() => console.error("No browser could be started: open the address yourself."));
    }
    await stopped;
    await server.close();
  } finally {
    await core.close();
  }
}
