import { BrowserWindow, dialog, type OpenDialogOptions } from "electron";
import type { Dialogs } from "../api/core.ts";

/** Only the one window asks for dialogs, and they are modal to it. */
function owner(): BrowserWindow {
  return BrowserWindow.getAllWindows()[0]!;
}

async function choose(properties: OpenDialogOptions["properties"]): Promise<string[]> {
  return (await dialog.showOpenDialog(owner(), { properties })).filePaths;
}

export const nativeDialogs: Dialogs = {
  chooseFolder: async () => (await choose(["openDirectory", "createDirectory"]))[0] ?? null,
  chooseFiles: () => choose(["openFile", "multiSelections"]),
  async chooseSavePath(defaultPath) {
    const { canceled, filePath } = await dialog.showSaveDialog(owner(), {
      defaultPath,
      properties: ["createDirectory", "showOverwriteConfirmation"],
    });
    return canceled ? null : filePath;
  },
};
