import { join } from "node:path";
import type { LanguageModelSize } from "../shared/language-model.ts";

// This file lies two folders below the package both as source and, in a flat bundle, in out/main.
const root = join(import.meta.dirname, "..", "..");
const isBuilt = import.meta.filename.endsWith(".js");
// An installed app keeps these beside its archive, where native code can read them too.
const resources = join(root.replace(/\.asar$/, ".asar.unpacked"), "resources");

/** Where the files that ship with Tercet are. */
export const paths = {
  root,
  icon: join(resources, "icon.png"),
  starters: {
    open: join(resources, "starter", "open.safetensors"),
    fast: join(resources, "starter", "open-fast.safetensors"),
    multilingual: join(resources, "starter", "open-multilingual.safetensors"),
    labelled: join(resources, "starter", "labelled.safetensors"),
  },
  generator: (size: LanguageModelSize): string => join(resources, "starter", `generator-${size}.safetensors`),
  inducer: join(resources, "rules", "inducer.safetensors"),
  sampleCorpus: join(resources, "sample"),
  renderer: join(root, "out", "renderer"),
  preload: join(root, "out", "preload", "index.cjs"),
  modelProcess: join(import.meta.dirname, isBuilt ? "model-process.js" : "model-process/entry.ts"),
} as const;
