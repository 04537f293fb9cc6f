// Electron itself is replaced by a stand-in, so these tests show what the shell asks of it, not that Electron obeys.
import { EventEmitter } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createORPCClient } from "@orpc/client";
import { RPCLink } from "@orpc/client/message-port";
import type { BrowserWindowConstructorOptions, MenuItemConstructorOptions } from "electron";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { BRIDGE } from "../../shared/bridge.ts";
import type { Client } from "../../shared/contract/index.ts";
import { paths } from "../paths.ts";

function standIn() {
  const windows: BrowserWindow[] = [];
  class BrowserWindow {
    static getAllWindows = () => windows;
    options: BrowserWindowConstructorOptions;
    webContents = Object.assign(new EventEmitter(), { setWindowOpenHandler: vi.fn(), send: vi.fn() });
    loadURL = vi.fn();
    reload = vi.fn();
    isDestroyed = () => false;
    isMinimized = () => true;
    restore = vi.fn();
    focus = vi.fn();
    constructor(options: BrowserWindowConstructorOptions) {
      this.options = options;
      windows.push(this);
    }
  }
  const calls = <const Name extends string>(...names: Name[]) =>
    Object.fromEntries(names.map((name) => [name, vi.fn()])) as Record<Name, ReturnType<typeof vi.fn>>;
  return {
    BrowserWindow,
    app: Object.assign(new EventEmitter(), calls("setName", "setPath", "quit", "exit", "whenReady"), {
      requestSingleInstanceLock: vi.fn(() => true),
    }),
    ipcMain: new EventEmitter(),
    protocol: calls("registerSchemesAsPrivileged", "handle"),
    net: { fetch: async (url: string) => new Response(url) },
    session: {
      defaultSession: calls(
        "setPermissionRequestHandler",
        "setPermissionCheckHandler",
        "setSpellCheckerEnabled",
        "setSpellCheckerLanguages",
      ),
    },
    dialog: calls("showErrorBox", "showOpenDialog", "showSaveDialog"),
    Menu: { buildFromTemplate: (template: unknown) => template, setApplicationMenu: vi.fn() },
    nativeTheme: {},
    utilityProcess: calls("fork"),
  };
}

let electron: ReturnType<typeof standIn>;
let home: string;

beforeEach(async () => {
  home = await mkdtemp(join(tmpdir(), "tercet-"));
  vi.stubEnv("TERCET_HOME", home);
  electron = standIn();
  vi.resetModules();
  vi.doMock("electron", () => electron);
});

afterEach(async () => {
  if (electron.app.emit("will-quit", { preventDefault() {} }))
    await vi.waitUntil(() => electron.app.exit.mock.lastCall);
  await rm(home, { recursive: true });
});

async function start() {
  await (await import("./start.ts")).start();
  return electron.BrowserWindow.getAllWindows()[0]!;
}

const TOP_FRAME = { parent: null, url: "tercet://app/" };

/** Sends a port as the preload does, and gives a client on its other end if the shell took it. */
function connect(senderFrame: object | null): Client | undefined {
  const { port1, port2 } = new MessageChannel();
  const taken = vi.spyOn(port2, "start");
  electron.ipcMain.emit(BRIDGE.connect, { senderFrame, ports: [port2] });
  return taken.mock.lastCall && createORPCClient<Client>(new RPCLink({ port: port1 }));
}

test("the window is sandboxed and loads the page from the app's scheme", async () => {
  const window = await start();
  expect(window.options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    webSecurity: true,
    nodeIntegration: false,
    spellcheck: false,
  });
  expect(window.loadURL).toHaveBeenCalledWith("tercet://app/");
  expect(electron.protocol.registerSchemesAsPrivileged).toHaveBeenCalledBefore(electron.app.whenReady);
  expect(electron.protocol.handle).toHaveBeenCalledAfter(electron.app.whenReady);
});

test("the window cannot navigate or open another", async () => {
  const { webContents } = await start();
  const preventDefault = vi.fn();
  webContents.emit("will-frame-navigate", { url: "https://other.test/", preventDefault });
  expect(preventDefault).toHaveBeenCalled();
  expect(webContents.setWindowOpenHandler.mock.lastCall![0]()).toEqual({ action: "deny" });
});

test("a window whose process has crashed says so and reloads", async () => {
  const window = await start();
  window.webContents.emit("render-process-gone", {}, { reason: "oom" });
  expect(electron.dialog.showErrorBox.mock.lastCall![1]).toContain("(oom)");
  expect(window.reload).toHaveBeenCalled();
});

test("permissions are refused and the spellchecker is off", async () => {
  await start();
  const session = electron.session.defaultSession;
  const grant = vi.fn();
  session.setPermissionRequestHandler.mock.lastCall![0](null, "media", grant);
  expect(grant).toHaveBeenCalledWith(false);
  expect(session.setPermissionCheckHandler.mock.lastCall![0](null, "media")).toBe(false);
  expect(session.setSpellCheckerEnabled).toHaveBeenCalledWith(false);
});

test("the scheme serves the renderer's folder and nothing outside it", async () => {
  await start();
  const serve = (url: string): Promise<Response> => electron.protocol.handle.mock.lastCall![1]({ url });
  expect(await (await serve("tercet://app/")).text()).toBe(pathToFileURL(join(paths.renderer, "index.html")).href);
  expect((await serve("tercet://app/..%2F..%2Fpackage.json")).status).toBe(404);
  expect((await serve("tercet://other/index.html")).status).toBe(404);
});

test("only the page's top frame can connect", async () => {
  await start();
  expect(connect(null)).toBeUndefined();
  expect(connect({ ...TOP_FRAME, parent: {} })).toBeUndefined();
  expect(connect({ ...TOP_FRAME, url: "https://other.test/" })).toBeUndefined();
  expect(await connect(TOP_FRAME)!.settings.get()).toMatchObject({ hasDialogs: true });
});

test("a cancelled dialog gives no path", async () => {
  await start();
  electron.dialog.showSaveDialog.mockResolvedValue({ canceled: true, filePath: "" });
  electron.dialog.showOpenDialog.mockResolvedValue({ canceled: true, filePaths: [] });
  const { dialogs } = connect(TOP_FRAME)!;
  expect(await dialogs.chooseSavePath({ defaultName: "a.jsonl" })).toBeNull();
  expect(await dialogs.chooseFolder()).toBeNull();
});

test("a second launch quits without a window", async () => {
  electron.app.requestSingleInstanceLock.mockReturnValue(false);
  expect(await start()).toBeUndefined();
  expect(electron.app.quit).toHaveBeenCalled();
  expect(existsSync(electron.app.setPath.mock.lastCall![1])).toBe(true);
  expect(electron.app.setPath).toHaveBeenCalledBefore(electron.app.requestSingleInstanceLock);
});

test("the first launch takes over the project that a second one names", async () => {
  const window = await start();
  const { projects } = connect(TOP_FRAME)!;
  const { folder } = await projects.create({ name: "Notes" });
  await projects.close();
  electron.app.emit("second-instance", {}, ["electron", "."], home, { project: folder });
  expect(window.focus).toHaveBeenCalled();
  await expect.poll(() => projects.current(), { timeout: 10_000 }).toMatchObject({ folder });
});

test("menu items send their command to the page, and claim no plain key", async () => {
  const window = await start();
  const flatten = (items: MenuItemConstructorOptions[]): MenuItemConstructorOptions[] =>
    items.flatMap((item) => (Array.isArray(item.submenu) ? flatten(item.submenu) : [item]));
  const items = flatten(electron.Menu.setApplicationMenu.mock.lastCall![0]);
  Reflect.apply(items.find(({ label }) => label === "Retrain")!.click!, undefined, []);
  expect(window.webContents.send).toHaveBeenCalledWith(BRIDGE.command, "retrain");
  expect(items.filter(({ accelerator }) => accelerator && !accelerator.startsWith("CommandOrControl+"))).toEqual([]);
});

test("the model process is a utility process with the given environment", async () => {
  const child = Object.assign(new EventEmitter(), { postMessage: vi.fn(), kill: vi.fn() });
  electron.utilityProcess.fork.mockReturnValue(child);
  const channel = (await import("./utility-process.ts")).startUtilityProcess({ SETTING: "1" });
  expect(electron.utilityProcess.fork.mock.lastCall![2].env).toMatchObject({ SETTING: "1", TERCET_HOME: home });
  const heard: unknown[] = [];
  channel.onMessage((message) => heard.push(message));
  channel.onExit((reason) => heard.push(reason));
  channel.send("question");
  child.emit("message", "answer");
  child.emit("error", "FatalError", "the heap");
  child.emit("exit", 9);
  expect(child.postMessage).toHaveBeenCalledWith("question");
  expect(heard).toEqual(["answer", "exit code 9"]);

  channel.kill();
  child.emit("spawn");
  expect(child.kill).toHaveBeenCalledTimes(2);
});
