import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { _electron, expect, type Page } from "@playwright/test";

export const CLI = resolve("out/main/cli.js");

/** A running Tercet with its window. The journeys are the same whichever host it is. */
export interface Host {
  readonly page: Page;
  /** The process that holds the core. */
  readonly pid: number;
  /** Answers the file dialog that `action` opens. */
  chooseFiles(files: string[], action: () => Promise<void>): Promise<void>;
  /** Answers the question for a path that `action` asks: a native dialog, or a field in the browser. */
  choosePath(path: string, action: () => Promise<void>): Promise<void>;
  /** Has the file that `action` saves written to `file`. */
  saveAs(file: string, action: () => Promise<void>): Promise<void>;
  stop(signal?: "SIGKILL"): Promise<void>;
}

export interface HostOptions {
  readonly environment: Record<string, string>;
  readonly project?: string;
}

async function end(child: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  if (child.kill(signal)) await once(child, "exit");
}

export async function addressOf(server: ChildProcess): Promise<string> {
  createInterface(server.stderr!).on("line", (line) => line.startsWith("Tercet is running") || console.error(line));
  const { value: url } = await createInterface(server.stdout!)[Symbol.asyncIterator]().next();
  if (url === undefined) throw new Error("The server ended without printing its address.");
  return url;
}

export async function startServer(page: Page, { environment, project }: HostOptions): Promise<Host> {
  const child = spawn(process.execPath, [CLI, ...(project ? ["open", project] : []), "--browser"], {
    env: { ...process.env, ...environment, BROWSER: "none" },
    stdio: ["ignore", "pipe", "pipe"],
  });
  await page.goto(await addressOf(child));
  return {
    page,
    pid: child.pid!,
    async chooseFiles(files, action) {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), action()]);
      await chooser.setFiles(files);
    },
    async choosePath(path, action) {
      await action();
      await page.getByRole("dialog").getByRole("textbox").fill(path);
      await page.keyboard.press("Enter");
    },
    async saveAs(file, action) {
      const [download] = await Promise.all([page.waitForEvent("download"), action()]);
      await download.saveAs(file);
    },
    stop: (signal) => end(child, signal ?? "SIGTERM"),
  };
}

/** Playwright cannot drive native dialogs, so they are replaced in the main process. */
export async function startElectron({ environment, project }: HostOptions): Promise<Host> {
  const app = await _electron.launch({
    args: [".", ...(project ? [`--project=${project}`] : [])],
    env: { ...(process.env as Record<string, string>), ...environment },
  });
  const chooseFiles: Host["chooseFiles"] = async (files, action) => {
    await app.evaluate(({ dialog }, filePaths) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths });
    }, files);
    await action();
  };
  return {
    page: await app.firstWindow(),
    pid: app.process().pid!,
    chooseFiles,
    choosePath: (path, action) => chooseFiles([path], action),
    async saveAs(file, action) {
      await app.evaluate(({ dialog }, filePath) => {
        dialog.showSaveDialog = async () => ({ canceled: false, filePath });
      }, file);
      await action();
      await expect.poll(() => existsSync(file)).toBe(true);
    },
    stop: (signal) => (signal ? end(app.process(), signal) : app.close()),
  };
}
