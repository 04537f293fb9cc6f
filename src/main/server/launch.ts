import { createCore } from "../api/core.ts";
import { forkModelProcess } from "../model-process/fork.ts";
import { paths } from "../paths.ts";
import { userFolders } from "../user-folders.ts";
import { runElectron } from "./electron.ts";
import { openBrowser } from "./open-browser.ts";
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

  const folders = userFolders();
  const core = createCore({ ...folders, fetch, startModelProcess: forkModelProcess(paths.modelProcess) });
  try {
    if (project) await core.openProject(project);
    const server = await serve(core.router, paths.renderer);
    const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
    console.log(server.url);
    console.error("Tercet is running at this address. Press Ctrl+C to stop it.");
    // A browser that is confined, as Ubuntu's is, can read neither the temporary folder nor the settings' folder.
    await using _page = process.env.BROWSER === "none" ? null : await openBrowser(server.url, folders.projectsDir);
    await stopped;
    await server.close();
  } finally {
    await core.close();
  }
}
