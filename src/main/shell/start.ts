import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { app, dialog, net } from "electron";
import { PROJECT_ARGUMENT } from "../../shared/bridge.ts";
import { messageOf } from "../../shared/error.ts";
import { type Core, createCore } from "../api/core.ts";
import { paths } from "../paths.ts";
import { userFolders } from "../user-folders.ts";
import { acceptConnections } from "./connection.ts";
import { nativeDialogs } from "./dialogs.ts";
import { installMenu } from "./menu.ts";
import { registerScheme, serveRenderer } from "./protocol.ts";
import { startUtilityProcess } from "./utility-process.ts";
import { lockDownSession, openWindow } from "./window.ts";

type Launch = { readonly project?: string };

/** Starts the app, or hands over to the one that is running. */
export async function start(): Promise<void> {
  const folders = userFolders();
  app.setName("Tercet");
  // The single-instance lock lives in this folder, which has to exist.
  const userData = join(folders.dataDir, "electron");
  mkdirSync(userData, { recursive: true });
  app.setPath("userData", userData);
  const project = process.argv.find((each) => each.startsWith(PROJECT_ARGUMENT))?.slice(PROJECT_ARGUMENT.length);
  // The first launch may get these arguments changed, and has another working folder.
  const launch: Launch = { project: project && resolve(project) };
  if (!app.requestSingleInstanceLock(launch)) {
    app.quit();
    return;
  }
  registerScheme();
  await app.whenReady();

  const core = createCore({
    ...folders,
    // Unlike Node's, this fetch follows the system's proxy.
    fetch: (input, init) => net.fetch(input instanceof URL ? input.href : input, init),
    startModelProcess: startUtilityProcess,
    dialogs: nativeDialogs,
  });
  app.on("window-all-closed", () => app.quit());
  app.once("will-quit", (event) => {
    event.preventDefault();
    core.close().then(() => app.exit(), fail);
  });

  lockDownSession();
  serveRenderer(paths.renderer);
  acceptConnections(core.router);
  await openNamedProject(core, launch);
  const window = await openWindow();
  installMenu(window);
  app.on("second-instance", (_event, _argv, _folder, second) => {
    if (window.isDestroyed()) return;
    if (window.isMinimized()) window.restore();
    window.focus();
    void openNamedProject(core, second as Launch | null);
  });
}

export function fail(error: unknown): void {
  dialog.showErrorBox("Tercet has to stop", messageOf(error));
  app.exit(1);
}

async function openNamedProject(core: Core, launch: Launch | null): Promise<void> {
  if (!launch?.project) return;
  try {
    await core.openProject(launch.project);
  } catch (error) {
    dialog.showErrorBox("The project could not be opened", messageOf(error));
  }
}
