// Times the built app in Chromium on a generated project: node bench/window/run.ts [SENTENCES | FOLDER]
import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { startServer } from "../../e2e/hosts.ts";
import { findBrowser } from "../../scripts/browser.ts";
import { projectToTime } from "../core/project-to-time.ts";
import { megabytesOf } from "../processes.ts";
import { type Effect, timeToPaint } from "./paint.ts";

const ROUNDS = 40;

const FOCUSED_ROW = { selector: "ul[aria-label=Triplets] > [aria-current=true]" };
const HEADING = { selector: "section[aria-label=Sentence] h2" };

/** What is done to each sentence. Every key but the first is an edit. */
const KEYS: readonly (readonly [key: string, Effect])[] = [
  ["ArrowDown", FOCUSED_ROW],
  ["Shift+ArrowRight", FOCUSED_ROW],
  ["s", FOCUSED_ROW],
  ["x", FOCUSED_ROW],
  ["a", FOCUSED_ROW],
  ["Enter", HEADING],
];

const SAVED = { selector: "ul[aria-label=Triplets]", excludes: "saving" };
const KEYS_TO_SAVED = KEYS.map(
  ([key, effect], index) => [key, index > 0 && effect === FOCUSED_ROW ? SAVED : effect] as const,
);

await using home = await mkdtempDisposable(join(tmpdir(), "tercet-"));
const project = join(home.path, "project");
projectToTime(project, process.argv[2]);

await using browser = await chromium.launch({ executablePath: findBrowser() });
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
page.setDefaultTimeout(300_000);
console.log("Measure\tRuns\tMedian ms\t95% ms");

function record(name: string, times: readonly number[]): void {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): number => Math.round(sorted[Math.ceil(share * sorted.length) - 1]!);
  console.log([name, times.length, at(0.5), at(0.95)].join("\t"));
}

/** Times the keys on one sentence. Waiting for its suggestions is not counted. */
async function annotate(keys = KEYS): Promise<number[]> {
  await page.locator("section[aria-label=Sentence][aria-busy=false]").waitFor();
  const times: number[] = [];
  for (const [key, effect] of keys) {
    times.push(await timeToPaint(page, effect, () => page.keyboard.press(key)));
  }
  return times;
}

/** Each year is in one sentence of 75. */
async function search(text: string): Promise<number> {
  await page.getByRole("searchbox").selectText();
  const effect = { selector: "[data-testid=sentence]", includes: text };
  return timeToPaint(page, effect, () => page.keyboard.insertText(text));
}

async function openLongDocument(): Promise<number> {
  await page.getByRole("button", { name: "Documents" }).click();
  const row = page.getByRole("button", { name: /^report-0 / });
  await row.waitFor();
  return timeToPaint(page, { selector: "[aria-label='The document'] [aria-current=true]" }, () => row.click());
}

/** Repeats a measurement until enough of its runs lay wholly within a retraining, which is started again as needed. */
async function whileRetraining(runs: number, measure: (run: number) => Promise<number[]>): Promise<number[]> {
  const running = page.getByRole("button", { name: "Cancel: Retraining" });
  const kept: number[][] = [];
  for (let run = 0; kept.length < runs; run++) {
    if (!(await running.isVisible())) await page.getByRole("button", { name: "Retrain", exact: true }).click();
    await running.waitFor();
    const times = await measure(run);
    if (await running.isVisible()) kept.push(times);
  }
  return kept.flat();
}

const launched = performance.now();
const server = await startServer(page, { project, environment: { TERCET_HOME: home.path } });
try {
  await page.getByTestId("sentence").waitFor();
  record("Launch to the first sentence", [performance.now() - launched]);

  record("First search, at once", [await search("of 2024,")]);
  await page.keyboard.press("Escape");
  await page.getByText(/sentences found/).waitFor({ state: "hidden" });

  record("Key to paint", (await Array.fromAsync({ length: ROUNDS / 2 }, () => annotate())).flat());
  record("Key to paint, retraining", await whileRetraining(ROUNDS, () => annotate()));
  const toSaved = async (): Promise<number[]> => (await annotate(KEYS_TO_SAVED)).slice(1, -1);
  record("Key to the saved edit, retraining", await whileRetraining(ROUNDS / 4, toSaved));

  record("Search, retraining", await whileRetraining(20, async (run) => [await search(`of ${1950 + (run % 75)},`)]));
  await page.keyboard.press("Escape");
  record(
    "Open a document of 2,000 sentences, retraining",
    await whileRetraining(5, async () => [await openLongDocument()]),
  );
  const table = { selector: "section[aria-label=Triplets] li" };
  record("Open the triplet table", [await timeToPaint(page, table, () => page.keyboard.press("Alt+2"))]);

  console.log(`The core's memory peaked at ${Math.round(megabytesOf([server.pid], "peak"))} MB.`);
} finally {
  await server.stop();
}
