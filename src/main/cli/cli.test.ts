import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { founding, TestCore } from "../api/test-core.ts";
import { filesUnder, testFolder } from "../project/test-folder.ts";
import { CLI, jsonl, records, shell, start } from "./test-shell.ts";

test("what extract prints imports as suggestions, and exports as it came", async () => {
  const { tercet } = shell();
  const { out } = await tercet("extract --lines", "👩‍🔬 Ada founded Acme. Bob left.\r\n\r\n***\r\n");
  const [first, blank, stars] = records(out);
  expect(first!.triplets).toContainEqual(
    expect.objectContaining({ head: { text: "Ada", spans: [[4, 7]] }, status: "suggested" }),
  );
  expect([blank!.triplets, stars!.triplets]).toEqual([[], []]);

  expect((await tercet("import p -", out)).out).toContain("Imported 2 documents, 2 sentences");
  expect(JSON.parse((await tercet("status p --json")).out)).toMatchObject({
    documents: 2,
    reviewed: 0,
    triplets: { accepted: 0, suggested: first!.triplets!.length, rejected: 0 },
  });
  expect(records((await tercet("export p --format jsonl --all --out -")).out)).toMatchObject([first, stars]);
});

test("extract lists more with a lower confidence, in CaRB's format too", async () => {
  const { tercet, cwd } = shell();
  writeFileSync(join(cwd, "a.txt"), "The engineer Ada Byron founded\nAcme in London in 1990.");
  const rows = async (options: string) =>
    (await tercet(`extract a.txt --format carb ${options}`)).out
      .trimEnd()
      .split("\n")
      .map((row) => row.split("\t"));
  const [greedy, all] = [await rows("--search off"), await rows("--min-confidence 0 --threads 1")];
  expect(greedy[0]!.slice(0, 2)).toEqual([
    "The engineer Ada Byron founded Acme in London in 1990.",
    expect.stringMatching(/^[01]\.\d+$/),
  ]);
  expect(all.length).toBeGreaterThan(greedy.length);
});

test("extract --fast does not search unless it is told to", async () => {
  const { tercet } = shell();
  const rows = async (options) =>
    (await tercet(`extract --fast --format carb ${options}`, "The engineer Ada Byron founded Acme.")).out
      .trimEnd()
      .split("\n")
      .map((row) => row.split("\t").slice(2).join("|"));
  const [plain, searched] = [await rows("--min-confidence 0"), await rows("--min-confidence 0 --search 64")];
  expect(plain).toContain("founded|Ada Byron|Acme");
  expect(searched.length).toBeGreaterThan(plain.length);
});

test("extract prints the same, in order, from one model process and from several", async () => {
  const { tercet } = shell();
  const lines = Array.from({ length: 300 }, (_, index) => `Ada bought ${index + 2} boats.`);
  const run = async (threads) =>
    (await tercet(`extract --lines --search 4 --threads ${threads}`, lines.join("\n"))).out;
  const [one, several] = [await run(1), await run(2)];
  expect(records(several).map((record) => record.text)).toEqual(lines);
  expect(several).toBe(one);
  const [whole] = records((await tercet("extract --fast --threads 2", lines.slice(0, 100).join(" "))).out);
  expect(new Set(whole!.triplets!.map(({ tail }) => tail.text)).size).toBe(100);
});

test("extract --lines answers each line as it comes, and ends quietly when its reader leaves", async () => {
  const child = start(testFolder(), ["extract", "--lines"]);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  for (const sentence of ["Ada founded Acme.", "Bob left Bolt."]) {
    child.stdin.write(`${sentence}\n`);
    expect(JSON.parse((await lines.next()).value as string)).toMatchObject({ text: sentence });
  }
  child.stdout.destroy();
  child.stdin.write("Nobody reads this.\n");
  expect(await Promise.all([text(child.stderr), once(child, "close")])).toEqual(["", [0, null]]);
});

test.each([
  ["extract missing.txt", "Cannot read missing.txt: no such file or directory."],
  ["extract blank.txt", "blank.txt is empty"],
  ["extract", "standard input is empty"],
  ["extract --search many", "Expected a whole number from 0 to 1024"],
  ["extract --fast --project p", "cannot be used with"],
  ["extract --project p good.txt", "p is not a Tercet project"],
  ["import p good.txt blank.txt", "blank.txt is empty"],
  ["extract .", ". is a folder"],
  ["import . good.txt", ". is not empty"],
  ["status p", "there is no such folder"],
  ["extrct", "unknown command 'extrct'"],
])("%s fails with its cause and makes nothing", async (command, message) => {
  const { tercet, cwd } = shell();
  writeFileSync(join(cwd, "blank.txt"), "\n \n");
  writeFileSync(join(cwd, "good.txt"), "Hi.");
  expect(await tercet(command)).toEqual({ code: 1, out: "", error: expect.stringContaining(message) });
  expect(existsSync(join(cwd, "p"))).toBe(false);
});

test("a project is trained, used for extraction and restored", async () => {
  const { tercet } = shell();
  await tercet("import p -", jsonl({ ...founding("a"), reviewed: true }, { text: "Omar joined Bolt." }));
  expect(JSON.parse((await tercet("evaluate p")).out)).toMatchObject({ extractor: "starter", scores: { f1: 1 } });
  expect(JSON.parse((await tercet("train p")).out)).toMatchObject({ id: "v1", outcome: "unmeasured", current: "v1" });
  expect((await tercet("evaluate p")).error).toContain("has trained on every reviewed sentence");
  expect(records((await tercet("extract --project p", "Lena founded Bolt.")).out)[0]!.triplets).toMatchObject([
    { extractor: "v1" },
  ]);
  expect((await tercet("suggest p")).out).toBe("Made suggestions for 1 sentence.\n");
  expect((await tercet("restore p v2")).error).toContain("The project has starter, v1.");
  expect((await tercet("restore p starter")).code).toBe(0);
});

test("documents are searched, undone, redone and purged", async () => {
  const { tercet, cwd } = shell();
  await tercet("import p -", jsonl(founding("a"), { id: "b", text: "Zebedee left." }));
  expect(records((await tercet("search p acme --status accepted")).out)).toMatchObject([
    { document: "a", triplets: [{ head: "Ada" }] },
  ]);
  expect((await tercet("undo p")).out).toBe("Undone: Import 2 documents.\n");
  await tercet("redo p");
  expect((await tercet("purge p b")).error).toContain("Add --yes");
  await tercet("purge p b --yes");
  expect(records((await tercet("documents p")).out)).toMatchObject([{ name: "a" }]);
  expect(Object.values(filesUnder(cwd)).join()).not.toContain("Zebedee");
});

test("a pattern that the shell left alone names the files that match", async () => {
  const { tercet, cwd } = shell();
  for (const name of ["a.txt", "b.txt", "c.md"]) writeFileSync(join(cwd, name), `This is ${name}.`);
  expect((await tercet("import p *.txt")).out).toBe("Imported 2 documents and 2 sentences.\n");
});

test("while a window has the project, commands can read it but not write", async () => {
  const core = await TestCore.with("Hi.");
  await core.apply(0, { kind: "review", accept: [], reject: [] });
  const { tercet } = shell(core.home);
  expect((await tercet("status project")).out).toContain("1 document, 1 sentence, 1 reviewed");
  expect((await tercet("import project -", "Bye.")).error).toContain("is open in another Tercet");
});

// A limit on the size of files makes a write stop halfway, as a full disk does.
test.skipIf(process.platform === "win32")("when the disk fills up, nothing is half written", async () => {
  const { tercet, cwd } = shell();
  await tercet("import p -", jsonl({ text: "Ada founded Acme. ".repeat(60) }));
  const before = await tercet("export p --out -");
  const limited = shell(cwd, ["sh", "-c", 'ulimit -f 2; exec "$@"', "sh", process.execPath, CLI]).tercet;
  for (const command of ["import p -", "suggest p", "export p --out a.jsonl"]) {
    const { code, error } = await limited(command, "Bob left Bolt. ".repeat(60));
    expect([code, error]).toEqual([1, expect.stringMatching(/Not saved: cannot write to .*: file too large/)]);
  }
  expect(await tercet("export p --out -")).toEqual(before);
  expect(Object.keys(filesUnder(cwd)).filter((name) => /a\.jsonl|\.tmp$/.test(name))).toEqual([]);
});
