import { type BrowserWindow, Menu, type MenuItemConstructorOptions } from "electron";
import { BRIDGE } from "../../shared/bridge.ts";
import { commandById, type CommandId, COMMANDS } from "../../shared/commands.ts";

const SEPARATOR = { type: "separator" } as const;

export function installMenu(window: BrowserWindow): void {
  const item = (id: CommandId): MenuItemConstructorOptions => {
    const { title, keys } = commandById(id);
    // The page handles the keys. macOS registers an accelerator regardless, so plain keys must not be given as one.
    const accelerator = keys?.find((key) => key.startsWith("Mod+"))?.replace("Mod", "CommandOrControl");
    return {
      label: title,
      accelerator,
      registerAccelerator: false,
      click: () => window.webContents.send(BRIDGE.command, id),
    };
  };
  const items = (...ids: CommandId[]): MenuItemConstructorOptions[] => ids.map(item);
  const group = (title: string): MenuItemConstructorOptions[] =>
    COMMANDS.filter((command) => command.group === title).map((command) => item(command.id));

  const template: MenuItemConstructorOptions[] = [
    ...(process.platform === "darwin" ? [{ role: "appMenu" } as const] : []),
    {
      label: "File",
      submenu: [
        ...items("new-project", "open-project", "close-project"),
        SEPARATOR,
        ...group("Import and export"),
        SEPARATOR,
        ...group("Models"),
        SEPARATOR,
        { role: "close" },
      ],
    },
    // These act on the text field that has the focus; macOS gives it no clipboard keys without them.
    { role: "editMenu" },
    {
      label: "Annotate",
      submenu: [
        { ...item("undo"), label: "Undo the last edit", accelerator: undefined },
        { ...item("redo"), label: "Redo the last edit", accelerator: undefined },
        SEPARATOR,
        { label: "Triplet", submenu: [item("new-triplet"), ...group("Triplets")] },
        { label: "Sentence", submenu: group("Sentences") },
        { label: "Team", submenu: group("Team") },
        SEPARATOR,
        ...group("Training"),
        SEPARATOR,
        ...group("Language model"),
      ],
    },
    {
      label: "View",
      submenu: [
        ...group("Screens"),
        item("show-models"),
        SEPARATOR,
        ...items("search", "choose-theme"),
        SEPARATOR,
        { role: "zoomIn" },
        { role: "zoomOut" },
        { role: "resetZoom" },
        { role: "togglefullscreen" },
      ],
    },
    { role: "windowMenu" },
    { role: "help", submenu: items("palette", "shortcuts") },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
