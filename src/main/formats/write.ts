import type { ExportFormat } from "../../shared/formats.ts";
import type { StartWriter } from "./writing.ts";

/** Each is loaded when it is first needed. */
export const WRITERS: Record<ExportFormat, () => Promise<{ write: StartWriter }>> = {
  jsonl: () => import("./jsonl-writer.ts"),
  offsets: () => import("./offsets-writer.ts"),
  csv: () => import("./tables/csv-writer.ts"),
  huggingface: () => import("./huggingface.ts"),
  "label-studio": () => import("./annotations/label-studio-writer.ts"),
  doccano: () => import("./annotations/doccano.ts"),
  prodigy: () => import("./annotations/prodigy.ts"),
  brat: () => import("./annotations/brat-writer.ts"),
  fewrel: () => import("./annotations/fewrel.ts"),
  tacred: () => import("./annotations/tacred.ts"),
  opennre: () => import("./annotations/opennre.ts"),
  spert: () => import("./annotations/spert.ts"),
  docred: () => import("./annotations/docred.ts"),
  relationprompt: () => import("./annotations/relationprompt.ts"),
  semeval: () => import("./annotations/semeval.ts"),
  carb: () => import("./annotations/carb.ts"),
  turtle: () => import("./graphs/turtle.ts"),
  neo4j: () => import("./graphs/neo4j.ts"),
};
