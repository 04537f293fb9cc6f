import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { test as base, expect, type Page } from "@playwright/test";
import { noteForeignRequests, offlineEnvironment, refusedConnections } from "./offline.ts";
import { CLI, type Host, type HostOptions, startElectron, startServer } from "./hosts.ts";

interface Words {
  text?: string;
  spans: number[][];
  type?: string;
  entity?: unknown;
}

export interface JsonTriplet {
  head: Words;
  relation?: Words;
  tail: Words;
  label?: string;
  status?: string;
  origin?: string;
  confidence?: number;
  extractor?: string;
  attributes?: Record<string, unknown>;
}

/** A line of Tercet's JSONL. */
export interface JsonDocument {
  id?: string;
  text: string;
  reviewed?: unknown;
  metadata?: Record<string, string>;
  triplets?: JsonTriplet[];
  mentions?: Words[];
}

/** The first place where `text` has these words. */
export function at(text: string, words: string, type?: string): Words {
  const start = text.indexOf(words);
  return { spans: [[start, start + words.length]], type };
}

export async function readJsonl(file: string): Promise<JsonDocument[]> {
  return (await readFile(file, "utf8"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Tercet as a user meets it, with its settings and projects in a folder of its own. */
export class Workbench {
  readonly home: string;
  readonly project: string;
  readonly errors: string[] = [];
  host!: Host;
  #start: (options: HostOptions) => Promise<Host>;
  #isRunning = false;

  constructor(home: string, start: (options: HostOptions) => Promise<Host>) {
    this.home = home;
    this.project = join(home, "Project");
    this.#start = start;
  }

  get page(): Page {
    return this.host.page;
  }

  get sentence() {
    return this.page.getByTestId("sentence");
  }

  get rows() {
    return this.page.getByRole("list", { name: "Triplets" }).getByRole("listitem");
  }

  get focusedRow() {
    return this.rows.and(this.page.locator("[aria-current=true]"));
  }

  get mentions() {
    return this.page.getByRole("region", { name: "Mentions" }).getByRole("button");
  }

  get dialog() {
    return this.page.getByRole("dialog");
  }

  get statusBar() {
    return this.page.getByRole("contentinfo");
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async start(project?: string, environment: Record<string, string> = {}) {
    this.host = await this.#start({
      project,
      environment: { ...environment, ...offlineEnvironment(this.home), TERCET_HOME: this.home },
    });
    this.#isRunning = true;
    this.page.on("pageerror", (error) => this.errors.push(error.message));
    noteForeignRequests(this.page, this.errors);
    await expect(this.page.getByRole("heading", { level: 1 })).toBeVisible();
  }

  async stop(signal?: "SIGKILL") {
    if (this.#isRunning) await this.host.stop(signal);
    this.#isRunning = false;
  }

  /** Runs a command, and gives what it printed. */
  async run(...words: string[]): Promise<string> {
    return (await promisify(execFile)(process.execPath, [CLI, ...words])).stdout;
  }

  /** Opens a project made of these documents. Unless they say otherwise they are reviewed, so the model adds nothing. */
  async open(...documents: JsonDocument[]) {
    const file = join(this.home, "documents.jsonl");
    await writeFile(file, documents.map((document) => JSON.stringify({ reviewed: true, ...document })).join("\n"));
    await this.run("import", this.project, file);
    await this.start(this.project);
    await expect(this.sentence).toBeVisible();
  }

  /** What the project holds on disk, as the command line exports it. */
  async stored(): Promise<JsonDocument[]> {
    const out = join(await mkdtemp(join(this.home, "export-")), "out.jsonl");
    await this.run("export", this.project, "--all", "--out", out);
    return readJsonl(out);
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Presses a key that opens a dialog, types into it and confirms. */
  async answer(key: string, text: string) {
    await this.press(key);
    await expect(this.dialog).toBeVisible();
    await this.page.keyboard.type(text);
    await this.press("Enter");
    await expect(this.dialog).toBeHidden();
  }

  async showScreen(name: string) {
    await this.page.getByRole("navigation", { name: "Screens" }).getByRole("button", { name }).click();
  }

  /** Waits until the sentence with this number is on show with its suggestions. */
  async expectSentence(number: number) {
    const editor = this.page.getByRole("region", { name: "Sentence", exact: true });
    await expect(editor.getByRole("heading", { level: 2 })).toHaveText(`Sentence ${number.toLocaleString("en")}`);
    await expect(editor).toHaveAttribute("aria-busy", "false", { timeout: 120_000 });
  }

  /** Drags the mouse over some words of the sentence. */
  async dragOver(words: string) {
    const [first, last] = await this.sentence.evaluate((paragraph, wanted) => {
      const centreOf = (index: number) => {
        const runs = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
        while (index >= (runs.nextNode() as Text).length) index -= (runs.currentNode as Text).length;
        const range = new Range();
        range.setStart(runs.currentNode, index);
        range.setEnd(runs.currentNode, index + 1);
        const { x, y, width, height } = range.getBoundingClientRect();
        return [x + width / 2, y + height / 2] as const;
      };
      const start = paragraph.textContent.indexOf(wanted);
      return [centreOf(start), centreOf(start + wanted.length - 1)] as const;
    }, words);
    await this.page.mouse.move(...first);
    await this.page.mouse.down();
    await this.page.mouse.move(...last, { steps: 3 });
    await this.page.mouse.up();
  }
}

export const test = base.extend<{ tercet: Workbench }>({
  async tercet({ page }, provide) {
    const home = await mkdtemp(join(tmpdir(), "tercet тест-"));
    const isElectron = process.env.TERCET_E2E === "electron";
    const tercet = new Workbench(home, isElectron ? startElectron : (options) => startServer(page, options));
    await provide(tercet);
    await tercet.stop();
    const connections = await refusedConnections(home);
    await rm(home, { recursive: true, maxRetries: 10 });
    expect([...tercet.errors, ...connections]).toEqual([]);
  },
});
