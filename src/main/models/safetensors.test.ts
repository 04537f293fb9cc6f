import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { readHeader, readSafetensors, toSafetensors } from "./safetensors.ts";

const folder = await mkdtemp(join(tmpdir(), "tercet-weights-"));
const path = join(folder, "weights.safetensors");
afterAll(() => rm(folder, { recursive: true }));

const tensor = fc.float32Array({ noNaN: true, minLength: 1 }).map((data) => ({ shape: [1, data.length], data }));
const name = fc.string({ unit: "grapheme" }).map((text) => `w.${text}`);
const weights = fc.array(fc.tuple(name, tensor), { minLength: 1 }).map((entries) => new Map(entries));

test("weights and metadata come back as they were written", async () => {
  const property = fc.property(weights, name, async (written, note) => {
    await writeFile(path, toSafetensors(written, { note }));
    expect(await readSafetensors(path)).toEqual(written);
    expect((await readHeader(path)).metadata).toEqual({ note });
  });
  await fc.assert(property, { seed: 10, numRuns: 40 });
});

test("a file that is cut anywhere is refused by name", async () => {
  const property = fc.property(weights, fc.nat(), async (written, cut) => {
    const bytes = toSafetensors(written, {});
    await writeFile(path, bytes.subarray(0, cut % bytes.length));
    await expect(readSafetensors(path)).rejects.toMatchObject({
      code: "damaged-file",
      message: expect.stringContaining(path),
    });
  });
  await fc.assert(property, { seed: 11, numRuns: 40 });
});
