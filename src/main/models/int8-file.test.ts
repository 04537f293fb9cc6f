import { mkdirSync, readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Program } from "../nn/program.ts";
import { seededRandom } from "../nn/random.ts";
import { constant, input } from "../nn/value.ts";
import { Int8File } from "./int8-file.ts";
import { int8Product } from "./int8.ts";

// Permissions do not hold root back, so a read-only folder is played.
vi.mock("node:fs/promises", { spy: true });

const RUNTIME = { threads: 1 };
const MATRIX = { shape: [8, 64], data: Float32Array.from({ length: 8 * 64 }, seededRandom(1)) };
const ROW = { shape: [1, 64], data: Float32Array.from({ length: 64 }, seededRandom(2)) };

async function newFolder() {
  const folder = await mkdtempDisposable(join(tmpdir(), "tercet-"));
  onTestFinished(() => folder.remove());
  return folder.path;
}

async function multiplyIn(folder: string) {
  const file = new Int8File(folder, new Map());
  const product = int8Product(input("row", ROW.shape), file.rounded(constant(MATRIX)));
  await file.store(RUNTIME);
  await using program = await Program.compile({ product }, RUNTIME, folder);
  return (await program.run({ row: ROW })).product.data;
}

function age(path: string, days: number) {
  const then = new Date(Date.now() - days * 86_400_000);
  utimesSync(path, then, then);
}

test("several loads at once leave one file, and get the same product", async () => {
  const folder = await newFolder();
  const [first, ...others] = await Promise.all([folder, folder, folder].map(multiplyIn));
  expect(first![0]).toBeCloseTo(
    ROW.data.reduce((sum, number, at) => sum + number * MATRIX.data[at]!, 0),
    0,
  );
  expect(others).toEqual([first, first]);
  expect(readdirSync(folder)).toEqual([expect.stringMatching(/^int8-.*\.bin$/)]);
});

test("a folder that cannot be written gives the same product", async () => {
  const [writable, readOnly] = [await newFolder(), await newFolder()];
  vi.mocked(mkdtempDisposable).mockRejectedValueOnce(Object.assign(new Error("read-only"), { errno: -30 }));
  expect(await multiplyIn(readOnly)).toEqual(await multiplyIn(writable));
  expect(readdirSync(readOnly)).toEqual([]);
});

test("files that nothing has used for a month are deleted, and so is what a killed process left", async () => {
  const folder = await newFolder();
  await multiplyIn(folder);
  const [own] = readdirSync(folder) as [string];
  const { ino } = statSync(join(folder, own));
  for (const name of ["int8-1-aa.bin", "int8-1-bb.bin", "model.safetensors"]) writeFileSync(join(folder, name), "");
  for (const name of ["rounding-killed", "rounding-busy"]) mkdirSync(join(folder, name));
  for (const name of [own, "int8-1-aa.bin", "model.safetensors"]) age(join(folder, name), 31);
  for (const name of ["int8-1-bb.bin", "rounding-killed"]) age(join(folder, name), 2);

  await multiplyIn(folder);
  expect(new Set(readdirSync(folder))).toEqual(new Set([own, "int8-1-bb.bin", "model.safetensors", "rounding-busy"]));
  expect(statSync(join(folder, own)).ino).toBe(ino);
});
