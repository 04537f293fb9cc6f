// The names of the formats. This file imports nothing, since the command line reads it at every start.

export const IMPORT_FORMATS = {
  text: "Plain text",
  lines: "One sentence per line",
  markdown: "Markdown",
  html: "HTML",
  pdf: "PDF",
  docx: "Word",
  csv: "CSV or TSV",
  xlsx: "Excel",
  "json-rows": "JSON rows",
  jsonl: "Tercet's JSONL",
  "label-studio": "Label Studio",
  doccano: "doccano",
  prodigy: "Prodigy",
  brat: "brat",
  fewrel: "FewRel",
  tacred: "TACRED",
  opennre: "OpenNRE",
  spert: "SpERT",
  docred: "DocRED",
  relationprompt: "RelationPrompt",
  semeval: "SemEval-2010",
  carb: "CaRB",
  labels: "Label definitions",
} as const;
export type ImportFormat = keyof typeof IMPORT_FORMATS;

export interface ExportLayout {
  readonly title: string;
  readonly group: "General" | "Annotation tools" | "Research datasets" | "Graphs";
  /** Of its one main file. A format without it is a folder. */
  readonly extension?: string;
  /** The file beside the data that defines its labels. */
  readonly companion?: string;
}

const EXPORT_LAYOUTS = {
  jsonl: { title: IMPORT_FORMATS.jsonl, group: "General", extension: ".jsonl" },
  offsets: { title: "Offsets without text", group: "General", extension: ".jsonl" },
  csv: { title: "CSV", group: "General", extension: ".csv" },
  huggingface: { title: "Hugging Face dataset", group: "General" },
  "label-studio": { title: "Label Studio", group: "Annotation tools", extension: ".json", companion: "config.xml" },
  doccano: { title: "doccano", group: "Annotation tools", extension: ".jsonl" },
  prodigy: { title: "Prodigy", group: "Annotation tools", extension: ".jsonl" },
  brat: { title: "brat", group: "Annotation tools" },
  fewrel: { title: "FewRel", group: "Research datasets", extension: ".json", companion: "pid2name.json" },
  tacred: { title: "TACRED", group: "Research datasets", extension: ".json" },
  opennre: { title: "OpenNRE", group: "Research datasets", extension: ".txt", companion: "rel2id.json" },
  spert: { title: "SpERT", group: "Research datasets", extension: ".json", companion: "types.json" },
  docred: { title: "DocRED", group: "Research datasets", extension: ".json", companion: "rel_info.json" },
  relationprompt: { title: "RelationPrompt", group: "Research datasets", extension: ".jsonl" },
  semeval: { title: "SemEval-2010", group: "Research datasets", extension: ".txt" },
  carb: { title: "CaRB", group: "Research datasets", extension: ".tsv" },
  turtle: { title: "RDF Turtle", group: "Graphs", extension: ".ttl" },
  neo4j: { title: "Neo4j CSV", group: "Graphs" },
} satisfies Record<string, ExportLayout>;
export type ExportFormat = keyof typeof EXPORT_LAYOUTS;
export const EXPORT_FORMATS: Readonly<Record<ExportFormat, ExportLayout>> = EXPORT_LAYOUTS;

/** The formats that say where each triplet comes from, and so can hold synthetic examples. */
export const FORMATS_WITH_ORIGIN: readonly ExportFormat[] = ["jsonl", "csv", "huggingface"];

/** What the offsets of a doccano file count. The file does not say. */
export const OFFSET_UNITS = { "utf-16": "UTF-16 units", "code-points": "Code points", graphemes: "Graphemes" } as const;
export type OffsetUnit = keyof typeof OFFSET_UNITS;

export const SPLITS = ["train", "dev", "test"] as const;
export type Split = (typeof SPLITS)[number];

export function keysOf<Key extends string>(table: Readonly<Record<Key, unknown>>): Key[] {
  return Object.keys(table) as Key[];
}
