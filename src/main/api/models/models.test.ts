import { hash } from "node:crypto";
import { globSync, mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { finish } from "../../../shared/contract/job.ts";
import { DEBERTA } from "../../models/catalog.ts";
import { defaultModelsDir, modelFolder } from "../../models/download.ts";
import { RUNTIME_SYSTEMS } from "../../models/runtime-support.ts";
import { filesUnder, testFolder } from "../../project/test-folder.ts";
import { TestCore } from "../test-core.ts";

const ENCODER = modelFolder(defaultModelsDir(), DEBERTA);
const FILES = { "config.json": '["LlamaForCausalLM"]', "tokenizer.json": "{}", "model.safetensors": "weights" };
const CHECKSUM = hash("sha256", Object.values(FILES).join(""));
const [FOLDER, NAME] = [`own--${CHECKSUM}`, `own-${CHECKSUM.slice(0, 8)}`];

// The core must start without it: some machines have no build.
vi.mock("onnxruntime-node", () => {
  throw new Error("Only the model process may load ONNX Runtime.");
});

function write(folder: string, files: Record<string, string>): string {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** Gives the core another, empty folder of models, as on another machine. */
function newMachine(): string {
  const modelsDir = testFolder();
  vi.stubEnv("TERCET_MODELS", modelsDir);
  onTestFinished(() => void vi.unstubAllEnvs());
  return modelsDir;
}

/** A core whose hub is the encoder that is installed here. */
function start() {
  const hub = vi.fn(async (url) => new Response(readFileSync(join(ENCODER, basename(url)))));
  const core = new TestCore({ fetch: hub });
  const { models } = core.client;
  const entry = async (name: string) => (await models.list()).models.find((model) => model.name === name);
  return { core, models, entry, hub };
}

test("a model is listed, downloaded, found incomplete and removed", async () => {
  const { models, entry } = start();
  const modelsDir = newMachine();
  const name = "nli-deberta-v3-xsmall";
  expect(await entry(name)).toMatchObject({ state: "absent", bytes: 292_012_195, licence: "Apache 2.0" });
  expect(await finish(models.download({ name }))).toEqual([name]);
  expect(await entry(name)).toMatchObject({ state: "installed", bytesOnDisk: 292_012_195 });
  truncateSync(join(modelFolder(modelsDir, DEBERTA), "model.safetensors"), 10);
  expect(await entry(name)).toMatchObject({ state: "partial" });
  await expect(models.remove({ name: ".." })).rejects.toThrow(`There is no model "..". Choose from ${name}`);
  await models.remove({ name });
  expect(filesUnder(modelsDir)).toEqual({});
});

test("a bundle, or a copy of the folder, takes models to another machine, without what is derived from them", async () => {
  const { models, entry } = start();
  const path = join(testFolder(), "models.zip");
  const first = newMachine();
  await expect(finish(models.bundle({ path }))).rejects.toThrow("No model is installed");
  write(join(first, FOLDER), { ...FILES, "int8-1-0.bin": "derived" });
  expect(await finish(models.bundle({ path }))).toEqual([NAME]);
  await expect(finish(models.bundle({ path }))).rejects.toThrow("exists already");
  expect(Object.keys(unzipSync(readFileSync(path))).map((name) => basename(name))).toEqual(Object.keys(FILES));

  for (const source of [path, first, join(first, FOLDER)]) {
    const modelsDir = newMachine();
    expect(await finish(models.load({ path: source }))).toEqual([NAME]);
    expect(filesUnder(join(modelsDir, FOLDER))).toEqual(FILES);
    expect(await entry(NAME)).toMatchObject({ state: "installed", use: "Your own language model" });
  }
});

test("a damaged or foreign bundle or folder is refused, and installs nothing", async () => {
  const { models } = start();
  const [modelsDir, folder] = [newMachine(), testFolder()];
  const zipOf = (...names: string[]) => zipSync(Object.fromEntries(names.map((name) => [name, Buffer.from("x")])));
  const bundles = [
    [zipOf(`${FOLDER}/model.safetensors`), `a file of ${NAME} is missing or damaged`],
    [zipOf(`${FOLDER}/run.js`, "notes/model.safetensors"), "it holds no model"],
    [zipOf(`../${FOLDER}/model.safetensors`), "it is no bundle, or is damaged (invalid relative path"],
    [zipOf(`${FOLDER}/model.safetensors`).subarray(0, 100), "it is no bundle, or is damaged"],
  ] as const;
  const path = join(folder, "models.zip");
  for (const [bytes, cause] of bundles) {
    writeFileSync(path, bytes);
    await expect(finish(models.load({ path }))).rejects.toThrow(`Cannot load ${path}: ${cause}`);
  }
  write(modelFolder(folder, DEBERTA), FILES);
  await expect(finish(models.load({ path: folder }))).rejects.toThrow(
    /config.json of nli-deberta.* is missing or damaged/,
  );
  expect(filesUnder(modelsDir)).toEqual({});
});

test("where ONNX Runtime has no build, Tercet says so and downloads nothing", async () => {
  const builds = globSync("node_modules/onnxruntime-node/bin/*/*/*/*.node");
  expect(builds.map((path) => dirname(path).split(sep).slice(-2).join("-")).toSorted()).toEqual(RUNTIME_SYSTEMS);

  const { core, models, hub } = start();
  newMachine();
  await core.client.projects.create({ folder: core.folder });
  await core.import("Ada founded Acme.");
  using _arch = vi.spyOn(process, "arch", "get").mockReturnValue("riscv64");
  await expect(finish(core.client.suggestions.all({}))).rejects.toThrow(/ONNX Runtime has no build for \w+-riscv64/);
  expect((await models.list()).problem).toContain("Annotating by hand");
  expect(hub).not.toHaveBeenCalled();
});
