import { cpSync, existsSync, readdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { finish } from "../../shared/contract/job.ts";
import { readProject } from "../project/reader.ts";
import { startTestModels, TestCore } from "./test-core.ts";
import { goldDocuments } from "./test-labels.ts";

const REVIEW = { kind: "review", accept: [], reject: [] } as const;

test("a model process killed in generation, training or search fails that job alone, and starts again", async () => {
  let kill = () => {};
  let onSent = () => {};
  const core = new TestCore({
    startModelProcess(environment) {
      const channel = startTestModels(environment);
      kill = () => channel.kill();
      const send = (message: unknown) => {
        channel.send(message);
        onSent();
      };
      return { ...channel, send };
    },
  });
  const { projects, suggestions, examples, training } = core.client;
  await projects.create({ folder: core.folder });
  await training.configure({ automatic: false });
  await core.import(...goldDocuments(0, 9), ...goldDocuments(9, 40).map(({ text }) => text));
  const stopped = /The model process stopped \(.+\). Your edits are safe/;
  const before = await core.exported();

  // The generator reports nothing within a batch, and these examples would take minutes.
  const writing = finish(examples.write({ label: "employer", count: 500, negatives: 0 }));
  const killer = setInterval(() => kill(), 2000);
  await expect(writing.finally(() => clearInterval(killer))).rejects.toThrow(stopped);

  const learning = finish(training.retrain({ thorough: true }), ({ stage }) => stage.startsWith("Learning") && kill());
  await expect(learning).rejects.toThrow(stopped);
  expect(readdirSync(join(core.folder, "extractors"))).toEqual([]);
  expect(await core.exported()).toBe(before);

  await training.configure({ kind: "open" });
  expect(await finish(suggestions.all({ filter: { text: "Ada Lund" } }))).toMatchObject({ sentences: 4 });
  const suggested = await core.exported();
  onSent = kill;
  await expect(finish(suggestions.all({}))).rejects.toThrow(stopped);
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

test("a damaged version is named, and restoring the starter brings suggestions back", async () => {
  const core = new TestCore();
  cpSync(join(import.meta.dirname, "..", "project", "fixtures", "format-1"), core.folder, { recursive: true });
  await core.client.projects.open({ folder: core.folder });
  const file = join(core.folder, "extractors", "v1.safetensors");
  writeFileSync(file, "Half a file");
  await core.client.training.configure({ kind: "open" });
  await core.import("Omar joined Bolt.");
  await expect(finish(core.client.suggestions.all({}))).rejects.toThrow(`Cannot read the weights in ${file}`);
  await core.client.training.restore({ version: "starter" });
  const { sentences } = await finish(core.client.suggestions.all({}));
  expect(sentences).toBeGreaterThan(0);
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
