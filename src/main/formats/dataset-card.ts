// The README.md of a Hugging Face dataset.
import { onOneLine, type Writing } from "./writing.ts";

export interface SplitFacts {
  readonly name: string;
  readonly file: string;
  documents: number;
  sentences: number;
  triplets: number;
}

export interface CardFacts {
  readonly splits: SplitFacts[];
  /** Triplets, by origin, by status and by who made the latest decision. */
  readonly origins: Map<string, number>;
  readonly statuses: Map<string, number>;
  readonly deciders: Map<string, number>;
  /** Reviewed sentences, by reviewer. An import may not know who that was, which is "". */
  readonly reviewers: Map<string, number>;
}

const text = (name: string): object => ({ name, dtype: "string" });
const spans = (name: string): object => ({ name, list: { list: "int32" } });
const PHRASE = [text("text"), spans("spans")];
const MENTION = [...PHRASE, text("type"), text("entity"), text("attributes_json")];

/** Without these, loading fails whenever the first rows leave a column empty. */
const FEATURES = [
  text("id"),
  text("text"),
  { name: "sentences", list: [{ name: "span", list: "int32" }] },
  spans("reviewed"),
  {
    name: "triplets",
    list: [
      { name: "head", struct: MENTION },
      { name: "relation", struct: PHRASE },
      { name: "tail", struct: MENTION },
      ...["label", "status", "origin"].map(text),
      { name: "confidence", dtype: "float64" },
      ...["annotator", "attributes_json"].map(text),
    ],
  },
  { name: "mentions", list: MENTION },
  { name: "entities", list: [text("id"), text("name"), { name: "aliases", list: "string" }, text("externalId")] },
  text("metadata_json"),
];

const FIELDS = `A row is one document. Offsets count code points of \`text\`, and a span \`[start, end]\` leaves out its end. A mention
with several spans is discontinuous, and an implied word has none. \`reviewed\` lists the sentences that are declared
complete: only there does a missing triplet mean that there is no relation. Fields that end in \`_json\` hold JSON text.`;

/** Users' words stay words in Markdown. */
function plain(words: string): string {
  return onOneLine(words).replaceAll(/[\\`*_[\]<>|&#!~$]/g, "\\$&");
}

function table(titles: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const line = (cells: readonly (string | number)[]): string =>
    `| ${cells.map((cell) => (typeof cell === "number" ? cell.toLocaleString("en") : plain(cell))).join(" | ")} |`;
  return rows.length === 0 ? "None." : [line(titles), line(titles.map(() => "---")), ...rows.map(line)].join("\n");
}

function sizeCategory(rows: number): string {
  const bounds = ["1K", "10K", "100K", "1M", "10M", "100M"];
  const index = Math.floor(Math.log10(Math.max(1, rows))) - 2;
  return index <= 0 ? "n<1K" : `${bounds[index - 1]}<n<${bounds[index]}`;
}

export function cardOf(writing: Writing, facts: CardFacts): string {
  const splits = facts.splits.filter(({ documents }) => documents > 0);
  const { licence, split } = writing.options;
  const header = {
    pretty_name: writing.name,
    license: licence?.trim() || "unknown",
    task_categories: ["token-classification"],
    tags: ["relation-extraction"],
    size_categories: [sizeCategory(splits.reduce((sum, { documents }) => sum + documents, 0))],
    configs: [{ config_name: "default", data_files: splits.map(({ name, file }) => ({ split: name, path: file })) }],
  };
  const byCount = (counts: ReadonlyMap<string, number>): [string, number][] => [...counts].sort((a, b) => b[1] - a[1]);
  const shares = (counts: ReadonlyMap<string, number>): (string | number)[][] =>
    byCount(counts).map(([name, count]) => [name, count, `${((100 * count) / writing.triplets).toFixed(1)}%`]);
  const unlabelled = writing.triplets - writing.labels.values().reduce((sum, count) => sum + count, 0);
  const people = new Set([...facts.reviewers.keys(), ...facts.deciders.keys()]);
  const sections = [
    // JSON is YAML too.
    [
      "---",
      ...Object.entries(header).map(([key, value]) => `${key}: ${JSON.stringify(value)}`),
      "dataset_info:",
      "  features:",
      ...FEATURES.map((feature) => `  - ${JSON.stringify(feature)}`),
      "---",
    ].join("\n"),
    `# ${plain(writing.name)}`,
    "Text annotated with (head, relation, tail) triplets, exported from Tercet.",
    "## Splits",
    table(
      ["Split", "Documents", "Sentences", "Triplets"],
      splits.map(({ name, documents, sentences, triplets }) => [name, documents, sentences, triplets]),
    ),
    split
      ? `Split by ${plain(split.by ?? "document")} with the seed ${split.seed}. Sentences that repeat across splits were ${split.dropRepeats ? "dropped from the later ones" : "kept"}.`
      : "",
    "## Labels",
    table(
      ["Label", "Triplets", "Description"],
      byCount(writing.labels).map(([name, count]) => [name, count, writing.label(name).description ?? ""]),
    ),
    unlabelled > 0 ? `Triplets with a relation phrase and no label: ${unlabelled.toLocaleString("en")}.` : "",
    "## Origins",
    table(["Origin", "Triplets", "Share"], shares(facts.origins)),
    table(["Status", "Triplets", "Share"], shares(facts.statuses)),
    "## Who reviewed",
    table(
      ["Annotator", "Sentences reviewed", "Triplets decided"],
      Array.from(people, (name) => [
        name || "Not recorded",
        facts.reviewers.get(name) ?? 0,
        facts.deciders.get(name) ?? 0,
      ]),
    ),
    "## Fields",
    FIELDS,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}
