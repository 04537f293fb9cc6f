import { cpSync, existsSync, readdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { finish } from "../../shared/contract/job.ts";
import type { Job, Kind } from "../model-process/protocol.ts";
import { readProject } from "../project/reader.ts";
import { startTestModels, TestCore } from "./test-core.ts";
import { goldDocuments } from "./test-labels.ts";

const REVIEW = { kind: "review", accept: [], reject: [] } as const;

test("a model process killed in search, generation or training fails that job alone, and starts again", async () => {
  /** The next job of this kind is ended that many milliseconds after it is sent, long before it could finish. */
  let doom: [Kind, number] | undefined;
  const core = new TestCore({
    startModelProcess(environment) {
      const channel = startTestModels(environment);
      const send = (message: unknown) => {
        const job = (message as { a?: [Job] }).a?.[0];
        if (job?.kind === doom?.[0]) setTimeout(() => channel.kill(), doom?.[1]);
        channel.send(message);
      };
      return { ...channel, send };
    },
  });
  const { projects, suggestions, examples, training } = core.client;
  await projects.create({ folder: core.folder });
  await training.configure({ automatic: false, kind: "open" });
  await core.import(...goldDocuments(0, 9), ...goldDocuments(9, 40).map(({ text }) => text));
  const before = await core.exported();
  async function expectKilled(kind: Kind, delay: number, job: () => Promise<unknown>) {
    doom = [kind, delay];
    await expect(job()).rejects.toThrow("The model process stopped (SIGTERM). Your edits are safe");
    doom = undefined;
  }

  await expectKilled("synthesize", 1000, () => finish(examples.write({ label: "employer", count: 50, negatives: 0 })));
  await expectKilled("retrain", 2000, () => finish(training.retrain({ thorough: true })));
  expect(readdirSync(join(core.folder, "extractors"))).toEqual([]);
  expect(await core.exported()).toBe(before);

  expect(await finish(suggestions.all({ filter: { text: "Ada Lund" } }))).toMatchObject({ sentences: 4 });
  const suggested = await core.exported();
  await expectKilled("extract", 20, () => finish(suggestions.all({})));
  expect(await core.exported()).toBe(suggested);
  expect((await core.apply(9, REVIEW)).summary.counts.reviewed).toBe(10);
});

test("a project that is copied or moved while open keeps every edit, and the window is told", async () => {
  const core = await TestCore.with("One.", "Two.");
  const [copy, moved] = [join(core.home, "copy"), join(core.home, "moved")];
  await core.apply(0, REVIEW);
  await core.reopen();
  await core.client.edits.undo();
  await core.client.edits.redo();
  cpSync(core.folder, copy, { recursive: true });
  const other = new TestCore();
  expect(await other.client.projects.open({ folder: copy })).toMatchObject({ counts: { reviewed: 1 }, notices: [] });
  await expect(other.client.projects.open({ folder: core.folder })).rejects.toThrow("is open in another Tercet");

  // Windows lets nobody move a folder with an open file.
  if (process.platform === "win32") return;
  const { key } = await core.sentence(1);
  renameSync(core.folder, moved);
  await expect(core.client.edits.apply({ sentence: key, action: REVIEW })).rejects.toThrow(
    `Not saved: ${core.folder} has been moved, renamed or deleted`,
  );
  expect(await core.client.projects.open({ folder: moved })).toMatchObject({ counts: { reviewed: 1 }, notices: [] });
  expect((await core.apply(1, REVIEW)).summary.counts.reviewed).toBe(2);
  expect(existsSync(core.folder)).toBe(false);
});

test("a damaged version is named, editing goes on, and the starter can be restored", async () => {
  const core = new TestCore();
  cpSync(join(import.meta.dirname, "..", "project", "fixtures", "format-1"), core.folder, { recursive: true });
  await core.client.projects.open({ folder: core.folder });
  const file = join(core.folder, "extractors", "v1.safetensors");
  writeFileSync(file, "Half a file");
  await core.client.training.configure({ kind: "open" });
  await core.import("Omar joined Bolt.");
  await expect(finish(core.client.suggestions.all({}))).rejects.toThrow(`Cannot read the weights in ${file}`);
  const { summary } = await core.client.training.restore({ version: "starter" });
  expect(summary.extractors.current).toBe("starter");
});

test.each(["extractors/v1.safetensors", "shards/1-a.json.text", "backups/manifest-000000000009.json"])(
  "someone else's project is refused if its %s is a link",
  async (name) => {
    const core = await TestCore.with("Hi.");
    await core.client.projects.close();
    symlinkSync(core.home, join(core.folder, name), "junction");
    await expect(core.client.projects.open({ folder: core.folder })).rejects.toThrow("is a link");
    await expect(readProject(core.folder)).rejects.toThrow("is a link");
  },
);
