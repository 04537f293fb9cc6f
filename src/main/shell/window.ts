import { BrowserWindow, dialog, nativeTheme, session } from "electron";
import { paths } from "../paths.ts";
import { APP_URL } from "./protocol.ts";

/** Electron grants every permission, and downloads spelling dictionaries, unless told otherwise. */
export function lockDownSession(): void {
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  defaultSession.setPermissionCheckHandler(() => false);
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setSpellCheckerEnabled(false);
}

/** A sandboxed window that shows the page and can never show anything else. */
export async function openWindow(): Promise<BrowserWindow> {
  const window = new BrowserWindow({
    width: 1360,
    height: 860,
    minWidth: 1024,
    minHeight: 640,
    icon: paths.icon,
    backgroundColor: nativeTheme.shouldUseDarkColors ? "#16181f" : "#ffffff",
    webPreferences: {
      preload: paths.preload,
      sandbox: true,
      contextIsolation: true,
      webSecurity: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: false,
    },
  });
  window.webContents.on("will-frame-navigate", (event) => {
    // The page may reload itself.
    if (event.url !== APP_URL) event.preventDefault();
  });
  window.webContents.setWindowOpenHandler(() => ({ action: "deny" }));
  window.webContents.on("render-process-gone", (_event, { reason }) => {
    if (reason === "clean-exit") return;
    dialog.showErrorBox("The window stopped", `Its process ended (${reason}). Your edits are saved, and it reloads.`);
    window.reload();
  });
  await window.loadURL(APP_URL);
  return window;
}
