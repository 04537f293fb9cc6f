// Kills a writing process at random moments, and checks that nothing acknowledged is lost: node bench/core/kills.ts
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { isDeepStrictEqual } from "node:util";
import { seededRandom } from "../../src/main/nn/random.ts";
import { documentsOf } from "../../src/main/project/documents.ts";
import { Project } from "../../src/main/project/project.ts";
import type { Operation } from "./kill-writer.ts";

const LONGEST_LIFE_MS = 800;
const KILLS_PER_PROJECT = 10;

type Content = readonly { readonly label?: string; readonly note?: string }[];

/** What the project should hold, worked out without any of the store's code. */
interface Expected {
  readonly past: readonly Content[];
  readonly present: Content;
  readonly future: readonly Content[];
}

function after(expected: Expected, operation: Operation): Expected {
  const { past, present, future } = expected;
  const edited = (content: Content): Expected => ({ past: [...past, present], present: content, future: [] });
  switch (operation.kind) {
    case "open":
    case "checkpoint":
      return expected;
    case "undo":
      return past.length > 0
        ? { past: past.slice(0, -1), present: past.at(-1)!, future: [...future, present] }
        : expected;
    case "redo":
      return future.length > 0
        ? { past: [...past, present], present: future.at(-1)!, future: future.slice(0, -1) }
        : expected;
    case "import":
      return edited(
        present.concat(Array.from({ length: operation.sentences }, () => ({ label: operation.name, note: undefined }))),
      );
    case "note":
      return edited(present.with(operation.position, { ...present[operation.position], note: operation.note }));
    case "relabel":
      return edited(present.map((sentence) => ({ ...sentence, label: operation.label })));
  }
}

/** The lines that a writer printed before it was killed. */
async function killWriter(folder: string, seed: number, lifeMs: number): Promise<string[]> {
  const writer = spawn(process.execPath, [join(import.meta.dirname, "kill-writer.ts"), folder, String(seed)], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const output = text(writer.stdout);
  writer.stdout.once("readable", () => setTimeout(() => writer.kill("SIGKILL"), lifeMs));
  await once(writer, "close");
  assert.equal(writer.signalCode, "SIGKILL", "the writer failed by itself");
  return (await output).trimEnd().split("\n");
}

/** Opens a copy, so that the next writer has to do its own recovery. */
async function inspect(folder: string): Promise<{ content: Content; steps: number }> {
  await using copy = await mkdtempDisposable(join(tmpdir(), "tercet-"));
  await cp(folder, copy.path, { recursive: true });
  await using project = await Project.open(copy.path);
  using snapshot = project.snapshot();
  const sentences = (await Array.fromAsync(documentsOf(snapshot))).flatMap((document) => document.sentences);
  const damage = [...project.notices].filter((notice) => !notice.includes("in the middle of a change"));
  assert.deepEqual(damage, []);
  return {
    content: sentences.map(({ triplets, note }) => ({ label: triplets[0]?.label, note })),
    steps: project.state.undo.length,
  };
}

export interface KillReport {
  /** Operations that changed the project and were acknowledged. */
  acknowledged: number;
  /** How many kills fell in each kind of operation. */
  readonly during: Record<string, number>;
}

/** Throws unless, after every kill, the project holds all acknowledged operations and all or none of the one under way. */
export async function runKills(kills: number, seed: number): Promise<KillReport> {
  const random = seededRandom(seed);
  const report: KillReport = { acknowledged: 0, during: {} };
  await using home = await mkdtempDisposable(join(tmpdir(), "tercet-"));
  for (let first = 0; first < kills; first += KILLS_PER_PROJECT) {
    const folder = join(home.path, `project-${first}`);
    await (await Project.create(folder)).close();
    let expected: Expected = { past: [], present: [], future: [] };
    for (let kill = first; kill < Math.min(kills, first + KILLS_PER_PROJECT); kill++) {
      let underWay: Operation | undefined;
      for (const line of await killWriter(folder, 1000 * seed + kill, random() * LONGEST_LIFE_MS)) {
        const next: Expected = line === "done" ? after(expected, underWay!) : expected;
        if (next !== expected) report.acknowledged++;
        expected = next;
        underWay = line === "done" ? undefined : (JSON.parse(line) as Operation);
      }
      const found = await inspect(folder);
      const allowed: Expected[] = underWay ? [expected, after(expected, underWay)] : [expected];
      const match = allowed.find(({ past, present }) =>
        isDeepStrictEqual(found, { content: present, steps: past.length }),
      );
      assert.ok(match, `kill ${kill}, during ${JSON.stringify(underWay)}, left the project in a wrong state`);
      expected = match;
      const kind = underWay?.kind ?? "nothing";
      report.during[kind] = (report.during[kind] ?? 0) + 1;
    }
  }
  return report;
}

if (import.meta.main) console.log("200 kills lost nothing.", await runKills(200, 1));
