import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Source } from "../../shared/contract/documents.ts";
import { finish } from "../../shared/contract/job.ts";
import { filesUnder } from "../project/test-folder.ts";
import { at, founding, TestCore, tripletIn } from "./test-core.ts";

test("a new user gets from nothing to the sample's sentences, and finds the project again", async () => {
  const { client, home } = new TestCore();
  await expect(client.sentences.list({ offset: 0, limit: 1 })).rejects.toMatchObject({ code: "no-project" });
  const first = await client.projects.create({ name: "../News: 2026" });
  const second = await client.projects.create({ name: "../News: 2026" });
  expect(readdirSync(join(home, "projects"))).toEqual(["News  2026", "News  2026 2"]);

  const report = await finish(
    client.documents.import({ sources: [{ kind: "sample" }, { kind: "pasted", text: "Hi." }] }),
  );
  expect(report.sentences).toBeGreaterThan(report.documents);
  expect((await client.sentences.around({ before: 0, after: 0 })).current!.key).toBe(report.first);

  rmSync(first.folder, { recursive: true });
  expect(await client.projects.recent()).toMatchObject([{ folder: second.folder, missing: false }, { missing: true }]);
  await expect(client.projects.open(first)).rejects.toThrow("there is no such folder");
  await client.projects.forget(first);
  expect([await client.projects.recent(), await client.projects.current()]).toMatchObject([
    [second.folder].map((folder) => ({ folder })),
    { folder: second.folder },
  ]);
});

test("every change arrives as an event, in order", async () => {
  const core = await TestCore.with("Hi.");
  const events = await core.client.events();
  expect((await events.next()).value).toMatchObject({ kind: "project", summary: { counts: { sentences: 1 } } });
  const update = await core.apply(0, { kind: "flag", flagged: true });
  await core.client.edits.undo();
  expect((await events.next()).value).toEqual({ kind: "update", update });
  expect((await events.next()).value).toMatchObject({
    update: { revision: update.revision + 1, summary: { redo: "Change a flag" } },
  });
  await events.return?.();
});

test("an import adds nothing the second time, and is one undo step", async () => {
  const core = await TestCore.with(founding("a"));
  expect(await core.import(founding("a"), founding("b"), " ")).toMatchObject({
    documents: 1,
    triplets: 1,
    duplicates: 1,
    blank: 1,
  });
  expect(await core.import(JSON.parse((await core.exported()).split("\n")[1]!))).toMatchObject({
    documents: 0,
    duplicates: 1,
  });
  expect((await core.client.edits.undo())!.summary.counts.documents).toBe(1);
  await core.reopen();
  expect((await core.client.edits.redo())!.summary.counts.documents).toBe(2);
});

test("an import that fails or is cancelled leaves nothing behind", async () => {
  const core = await TestCore.with("Hi.");
  const many = Array.from({ length: 20_000 }, (_, n) => `${JSON.stringify(founding(`d${n}`, { label: "new" }))}\n`);
  const good: Source = { kind: "file", file: new File(many.slice(0, 3000), "good.jsonl") };
  const failing = core.client.documents.import({
    sources: [good, { kind: "file", file: new File([" \n"], "blank.txt") }],
  });
  await expect(finish(failing)).rejects.toMatchObject({
    code: "bad-input",
    message: "blank.txt is empty: it holds no text.",
  });

  const controller = new AbortController();
  const sources: Source[] = [{ kind: "file", file: new File(many, "many.jsonl") }];
  const cancelled = core.client.documents.import({ sources }, { signal: controller.signal });
  await expect(finish(cancelled, () => controller.abort())).rejects.toThrow(/abort/);

  const { summary } = await core.apply(0, { kind: "flag", flagged: true });
  expect(summary).toMatchObject({ counts: { documents: 1 }, schema: { labels: [] } });
  await core.client.projects.close();
  expect(Object.values(filesUnder(core.folder)).join()).not.toContain("Acme");
});

test("an export replaces a file only when told to, and never a part of the project", async () => {
  const core = await TestCore.with(founding("a"), founding("b", { status: "suggested" }));
  const path = join(core.home, "out", "a.jsonl");
  const exportTo = (options = {}) => finish(core.client.documents.export({ format: "jsonl", path, ...options }));
  await expect(exportTo()).rejects.toThrow(`cannot write to ${path}: no such file or directory`);
  mkdirSync(join(core.home, "out"));
  writeFileSync(path, "mine", { mode: 0o600 });
  const { mode } = statSync(path);
  await expect(exportTo()).rejects.toMatchObject({ code: "file-exists" });
  expect(filesUnder(join(core.home, "out"))).toEqual({ "a.jsonl": "mine" });
  await expect(exportTo({ path: join(core.folder, "tercet.json"), replace: "all" })).rejects.toThrow(
    "part of the project",
  );

  expect(await exportTo({ replace: "all", statuses: ["accepted", "suggested"] })).toMatchObject({
    documents: 2,
    triplets: 2,
  });
  expect(readFileSync(path, "utf8")).toBe(await core.exported());
  expect(statSync(path).mode).toBe(mode);
  await exportTo({ replace: "named" });
  expect(readFileSync(path, "utf8").match(/"status":"\w+"/g)).toEqual(['"status":"accepted"']);
  expect(readdirSync(join(core.home, "out"))).toEqual(["a.jsonl"]);
});

test("purging leaves no byte of a document anywhere in the project", async () => {
  const text = "Zebedee Quarrie has gout. Mr Quarrie sees Ada Xylander.";
  const core = await TestCore.with(founding("kept"), {
    id: "Quarrie.txt",
    text,
    triplets: [tripletIn(text, "Zebedee Quarrie|has|gout")],
  });
  const [kept, secret, second] = await core.sentences();
  await core.client.entities.link({ mentions: [{ sentence: secret!.key, spans: at(text, "Zebedee Quarrie") }] });
  await core.client.entities.link({
    mentions: [
      { sentence: second!.key, spans: at(text, "Ada Xylander") },
      { sentence: kept!.key, spans: [[0, 3]] },
    ],
  });
  await core.reopen();
  await core.apply(1, { kind: "note", note: "Is it gout?" });
  mkdirSync(join(core.folder, "damaged"));
  writeFileSync(join(core.folder, "damaged", "old.log"), text);
  writeFileSync(join(core.folder, "extractors", "v1.safetensors"), text);

  const beforePurge = filesUnder(core.folder);
  const { summary } = await finish(core.client.documents.purge({ document: secret!.document }));
  expect(Object.values(filesUnder(core.home)).join()).not.toMatch(/Zebedee|Quarrie|gout|Xylander/i);
  expect([summary.undo, summary.counts.documents]).toEqual([undefined, 1]);

  // As if the purge had been cut short, right after its manifest was written.
  await core.client.projects.close();
  mkdirSync(join(core.folder, "damaged"));
  for (const [name, content] of Object.entries(beforePurge)) {
    if (name !== "tercet.json") writeFileSync(join(core.folder, name), content, "latin1");
  }
  await core.client.projects.open({ folder: core.folder });
  expect(Object.values(filesUnder(core.home)).join()).not.toMatch(/Zebedee|Quarrie|gout|Xylander/i);
  await core.apply(0, { kind: "flag", flagged: true });
  await core.reopen();
  expect(await core.sentences()).toMatchObject([
    { flagged: true, triplets: [{}], entities: [{ name: "Ada", aliases: [] }] },
  ]);
});
