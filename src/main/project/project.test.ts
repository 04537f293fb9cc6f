import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { plainDocument } from "../formats/plain-document.ts";
import { documentsOf } from "./documents.ts";
import { Project } from "./project.ts";
import { findSentences } from "./query.ts";
import { readProject } from "./reader.ts";
import { ShardFiller } from "./shard-filler.ts";
import type { Snapshot } from "./snapshot.ts";
import { applyEntry } from "./state.ts";
import { MAX_UNDO_BYTES, MAX_UNDO_STEPS, withStep } from "./undo-limit.ts";
import { filesUnder, testFolder } from "./test-folder.ts";

const ignore = () => {};

async function open(folder: string) {
  const project = await Project.open(folder);
  onTestFinished(() => project.close());
  return project;
}

/** A project of one sentence, checkpointed and backed up. */
async function create() {
  const project = await Project.create(testFolder());
  onTestFinished(() => project.close());
  await project.edit(async (draft) => {
    const filler = new ShardFiller(draft, async () => {});
    await filler.add(plainDocument("a", "Ada founded Acme.", [[0, 17]]));
    await filler.flush();
    return { description: "Import" };
  }, ignore);
  await project.checkpoint();
  return project;
}

function setNote(project: Project, note: string) {
  return project.edit(async (draft) => {
    const { sentence } = await draft.snapshot.at(draft.state.shards[0]!, 0);
    await draft.putSentences(1, [{ ...sentence, note }]);
    return { description: "Note" };
  }, ignore);
}

async function noteIn(snapshot: Snapshot) {
  return (await Array.fromAsync(documentsOf(snapshot)))[0]!.sentences[0]!.note;
}

async function noteOf(project: Project) {
  using snapshot = project.snapshot();
  return await noteIn(snapshot);
}

/** The project's files as a crash at this moment would leave them. */
function copyOf(project: Project) {
  const folder = testFolder();
  cpSync(project.folder, folder, { recursive: true, filter: (path) => !path.endsWith(".lock") });
  return folder;
}

const newest = (folder: string, part: string) => join(folder, part, readdirSync(join(folder, part)).sort().at(-1)!);
const shardFile = (project: Project, part = "shards") => join(project.folder, part, project.state.shards[0]!.file.name);
const notices = (project: { notices: ReadonlySet<string> }) => [...project.notices].join("\n");

function flipByte(path: string, offset: number) {
  const bytes = readFileSync(path);
  writeFileSync(path, bytes.with(offset, bytes.at(offset)! ^ 1));
}

test("a second writer is refused, while a reader sees every acknowledged edit", async () => {
  const project = await create();
  await setNote(project, "one");
  await expect(Project.open(project.folder)).rejects.toMatchObject({ code: "locked" });
  await using reader = await readProject(project.folder);
  await setNote(project, "two");
  await project.close();
  expect(await noteIn(reader.snapshot)).toBe("one");
  expect(await noteOf(await open(project.folder))).toBe("two");
});

test("a reader keeps the files that a checkpoint replaces, and they go once it has left", async () => {
  const project = await create();
  await setNote(project, "one");
  await project.checkpoint();
  {
    await using reader = await readProject(project.folder);
    await setNote(project, "two");
    await project.checkpoint();
    expect([await noteIn(reader.snapshot), notices(reader)]).toEqual(["one", ""]);
  }
  await project.checkpoint();
  // The imported file stays, for undo and redo. Each has its two index files.
  expect(readdirSync(join(project.folder, "shards"))).toHaveLength(6);
});

test("edits made during a checkpoint are kept", async () => {
  const project = await create();
  await setNote(project, "one");
  await Promise.all([project.checkpoint(), setNote(project, "two"), setNote(project, "three")]);
  expect(await noteOf(project)).toBe("three");
  expect(await noteOf(await open(copyOf(project)))).toBe("three");
});

test("a torn tail of the journal is set aside and named", async () => {
  const project = await create();
  await setNote(project, "saved");
  const folder = copyOf(project);
  appendFileSync(newest(folder, "journal"), '12345678 {"kind":"ed');
  const reopened = await open(folder);
  expect([await noteOf(reopened), notices(reopened)]).toEqual([
    "saved",
    expect.stringContaining("in the middle of a change"),
  ]);
  await setNote(reopened, "next");
  await reopened.travel("undo", ignore);
  expect(await noteOf(reopened)).toBe("saved");
});

test("damage in the middle of the journal is named, and the entries after it are kept aside", async () => {
  const project = await create();
  for (const note of ["one", "two", "three"]) await setNote(project, note);
  const folder = copyOf(project);
  flipByte(newest(folder, "journal"), readFileSync(newest(folder, "journal")).indexOf('"two"'));
  const reopened = await open(folder);
  expect([await noteOf(reopened), notices(reopened)]).toEqual([
    "one",
    expect.stringContaining("last 2 changes were not applied"),
  ]);
  expect(readFileSync(newest(folder, "damaged"), "utf8")).toContain("three");
});

test.each([
  ["altered", (path: string) => flipByte(path, 50)],
  ["emptied", (path: string) => writeFileSync(path, "")],
  ["deleted", (path: string) => rmSync(path)],
])("a shard that is %s is rebuilt from a backup and the journal, and written anew", async (_, damage) => {
  const project = await create();
  await setNote(project, "after the backup");
  await project.close();
  damage(shardFile(project));
  const reopened = await open(project.folder);
  expect(await noteOf(reopened)).toBe("after the backup");
  expect(notices(reopened)).toContain(`${shardFile(project)} is damaged`);
  await reopened.close();
  const healed = await open(project.folder);
  expect([await noteOf(healed), notices(healed)]).toEqual(["after the backup", ""]);
});

test("a shard that no backup holds is named and left as it is", async () => {
  const project = await create();
  await project.close();
  for (const part of ["shards", "backups"]) writeFileSync(shardFile(project, part), "{");
  const reopened = await open(project.folder);
  await expect(noteOf(reopened)).rejects.toThrow(`${shardFile(project)} is damaged`);
  await reopened.close();
  expect([readFileSync(shardFile(project), "utf8"), reopened.state.shards[0]!.counts.sentences]).toEqual(["{", 1]);
});

test.each(["manifest", "catalog"])("a damaged %s is recovered with every edit", async (part) => {
  const project = await create();
  await setNote(project, "late");
  await project.edit((draft) => draft.putSettings({ terms: [{ term: "Acme" }] }), ignore);
  await project.close();
  const path = part === "manifest" ? join(project.folder, "tercet.json") : newest(project.folder, "shards");
  writeFileSync(path, "");
  const reopened = await open(project.folder);
  expect([await noteOf(reopened), reopened.state.settings.terms, reopened.state.undo.length]).toEqual([
    "late",
    [{ term: "Acme" }],
    2,
  ]);
  expect(notices(reopened)).toContain(`${path} is damaged`);
  await reopened.close();
  expect(notices(await open(project.folder))).toBe("");
});

test("five backups are kept, ten minutes apart at least", async () => {
  const project = await create();
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  for (let round = 1; round <= 14; round++) {
    vi.setSystemTime(Date.now() + 6 * 60_000);
    await setNote(project, `note ${round}`);
    await project.checkpoint();
  }
  const copies = Object.values(filesUnder(join(project.folder, "backups")));
  const notes = copies.flatMap((copy) => /note (\d+)/.exec(copy)?.[1] ?? []).map(Number);
  expect(notes.sort((a, b) => a - b)).toEqual([6, 8, 10, 12, 14]);
});

test("an edit that cannot be written is reported at once and leaves no trace", async () => {
  const project = await create();
  await setNote(project, "saved");
  const journal = join(project.folder, "journal");
  cpSync(journal, `${journal}.away`, { recursive: true });
  rmSync(journal, { recursive: true });
  await expect(setNote(project, "lost")).rejects.toMatchObject({ code: "not-saved" });
  expect(await noteOf(project)).toBe("saved");
  cpSync(`${journal}.away`, journal, { recursive: true });
  await setNote(project, "again");
  expect(await noteOf(await open(copyOf(project)))).toBe("again");
});

test("the journal never writes through a link", async () => {
  const project = await create();
  const outside = join(testFolder(), "mine.txt");
  writeFileSync(outside, "mine");
  symlinkSync(outside, join(project.folder, "journal", "000000000002.log"));
  await setNote(project, "one");
  expect([readFileSync(outside, "utf8"), await noteOf(await open(copyOf(project)))]).toEqual(["mine", "one"]);
});

test("a newer format is refused and left untouched", async () => {
  const folder = testFolder();
  writeFileSync(join(folder, "tercet.json"), '{"format":99}');
  await expect(Project.open(folder)).rejects.toMatchObject({ code: "newer-format" });
  await expect(readProject(folder)).rejects.toMatchObject({ code: "newer-format" });
  expect(readdirSync(folder)).toEqual(["tercet.json"]);
});

test("a project is not made among other files, and follows no link or path out of its folder", async () => {
  const folder = testFolder();
  mkdirSync(join(folder, "photos"));
  await expect(Project.create(folder)).rejects.toThrow("is not empty");

  const project = await create();
  const linked = copyOf(project);
  symlinkSync(folder, join(linked, "damaged"), "junction");
  await expect(Project.open(linked)).rejects.toThrow("is a link");

  const crafted = copyOf(project);
  rmSync(join(crafted, "backups"), { recursive: true });
  const manifest = join(crafted, "tercet.json");
  writeFileSync(manifest, readFileSync(manifest, "utf8").replace('"name":"1-', '"name":"../1-'));
  await expect(Project.open(crafted)).rejects.toMatchObject({ code: "damaged-file" });
});

test("the undo history holds the latest 10,000 steps", async () => {
  const { state } = await create();
  const step = (seq: number) => ({ seq, description: "", time: 0 });
  const full = { ...state, undo: Array.from({ length: MAX_UNDO_STEPS }, (_, index) => step(index + 1)) };
  const { undo } = applyEntry(full, { kind: "edit", seq: 10_001, changes: [], inverse: [], step: step(10_001) });
  expect([undo.length, undo[0]!.seq, undo.at(-1)!.seq]).toEqual([10_000, 2, 10_001]);
});

test("the oldest large edits leave the undo history once the files that they replaced fill its room", async () => {
  const project = await create();
  const { bytes } = project.state.shards[0]!.file;
  await project.edit(async (draft) => {
    await draft.putShard(1, await draft.snapshot.read(draft.state.shards[0]!));
    return { description: "Bulk" };
  }, ignore);
  expect(project.state.undo.map((step) => step.bytes)).toEqual([0, bytes]);

  const kept = (...shares: number[]) =>
    shares
      .map((share, seq) => ({ seq, description: "", time: 0, bytes: share * MAX_UNDO_BYTES }))
      .reduce(withStep, [])
      .map(({ seq }) => seq);
  expect(kept(0, 0.5, 0, 0.5)).toEqual([0, 1, 2, 3]);
  expect(kept(0, 0.5, 0, 0.5, 0.25)).toEqual([2, 3, 4]);
  expect(kept(0, 2, 0)).toEqual([0, 1, 2]);
});

test.each([
  ["altered", (path: string) => flipByte(path, 12)],
  ["deleted", (path: string) => rmSync(path)],
])("index files that are %s change no result, and are written anew", async (_, damage) => {
  const project = await create();
  await project.close();
  for (const kind of ["text", "outline"]) damage(`${shardFile(project)}.${kind}`);
  const reopened = await open(project.folder);
  using snapshot = reopened.snapshot();
  const found = await findSentences(snapshot, { filter: { text: "ADA F", flagged: false }, offset: 0, limit: 9 });
  expect(found.items.map(({ sentence }) => sentence.text)).toEqual(["Ada founded Acme."]);
  await reopened.checkpoint();
  expect(readFileSync(`${shardFile(reopened)}.text`, "utf8")).toMatch(/\nada founded acme\.\n$/);
  expect(notices(reopened)).toBe("");
});
