// Reads the public relation sets. A sentence's text is its tokens joined by spaces.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { LabelledSentence, LabelledSpans, LabelSet, TypedSpan } from "../../src/shared/labelled.ts";
import type { Label } from "../../src/shared/schema.ts";
import type { Span } from "../../src/shared/span.ts";

export type Part = "train" | "dev" | "test";

export interface Dataset {
  readonly labelSet: LabelSet;
  readonly sentences: readonly LabelledSentence[];
}

export function readJson<Content>(...path: string[]): Content {
  return JSON.parse(readFileSync(join(...path), "utf8")) as Content;
}

export function readLines(...path: string[]): string[] {
  return readFileSync(join(...path), "utf8")
    .split(/\r?\n/)
    .filter(Boolean);
}

/** The text, and the offsets of a half-open range of tokens. */
export function joined(tokens: readonly string[]): { text: string; spanOf: (start: number, end: number) => Span } {
  const starts = [0];
  for (const { length } of tokens) starts.push(starts.at(-1)! + length + 1);
  return { text: tokens.join(" "), spanOf: (start, end) => [starts[start]!, starts[end]! - 1] };
}

export function reviewed(
  text: string,
  accepted: readonly LabelledSpans[],
  mentions: readonly TypedSpan[],
): LabelledSentence {
  return { text, group: text, complete: true, accepted, rejected: [], mentions };
}

// Plain names and one template each, chosen before any result was seen.
const CONLL04_LABELS: Record<string, Label> = {
  Work_For: { name: "works for", template: "[X] works for [Y]", headTypes: ["person"], tailTypes: ["organization"] },
  Live_In: { name: "lives in", template: "[X] lives in [Y]", headTypes: ["person"], tailTypes: ["location"] },
  OrgBased_In: {
    name: "based in",
    template: "[X] is based in [Y]",
    headTypes: ["organization"],
    tailTypes: ["location"],
  },
  Located_In: {
    name: "located in",
    template: "[X] is located in [Y]",
    headTypes: ["location"],
    tailTypes: ["location"],
  },
  Kill: { name: "killed", template: "[X] killed [Y]", headTypes: ["person"], tailTypes: ["person"] },
};
const CONLL04_TYPES = { Peop: "person", Org: "organization", Loc: "location", Other: "other" };

const SCIERC_LABELS: Record<string, Label> = {
  "Used-for": { name: "used for", template: "[X] is used for [Y]" },
  "Feature-of": { name: "feature of", template: "[X] is a feature of [Y]" },
  "Hyponym-of": { name: "kind of", template: "[X] is a kind of [Y]" },
  "Part-of": { name: "part of", template: "[X] is part of [Y]" },
  "Evaluate-for": { name: "evaluates", template: "[X] is used to evaluate [Y]" },
  Compare: { name: "compared with", template: "[X] is compared with [Y]", symmetric: true },
  Conjunction: { name: "together with", template: "[X] is listed together with [Y]", symmetric: true },
};
const SCIERC_TYPES = {
  Task: "task",
  Method: "method",
  Metric: "metric",
  Material: "material",
  OtherScientificTerm: "scientific term",
  Generic: "generic term",
};

interface SpertEntity {
  readonly type: string;
  readonly start: number;
  readonly end: number;
}

interface SpertSentence {
  readonly tokens: string[];
  readonly entities?: SpertEntity[];
  /** BILOU, in place of `entities`. */
  readonly tags?: string[];
  readonly relations: { head: number; tail: number; type: string }[];
}

function entitiesOf(tags: readonly string[]): SpertEntity[] {
  return tags.flatMap((tag, start) => {
    if (!/^[BU]-/.test(tag)) return [];
    return [{ type: tag.slice(2), start, end: tags.findIndex((other, at) => at >= start && /^[LU]-/.test(other)) + 1 }];
  });
}

function readSpert(path: string, labels: Record<string, Label>, types: Record<string, string>): Dataset {
  const sentences = readJson<SpertSentence[]>(path).map(({ tokens, entities, tags = [], relations }) => {
    const { text, spanOf } = joined(tokens);
    const mentions = (entities ?? entitiesOf(tags)).map(({ type, start, end }) => ({
      span: spanOf(start, end),
      type: types[type],
    }));
    const accepted = relations.map(({ head, tail, type }) => ({
      head: mentions[head]!.span,
      tail: mentions[tail]!.span,
      label: labels[type]!.name,
    }));
    return reviewed(text, accepted, mentions);
  });
  return {
    labelSet: { labels: Object.values(labels), types: Object.values(types).map((name) => ({ name })) },
    sentences,
  };
}

export function readConll04(data: string, part: Part): Dataset {
  return readSpert(join(data, "conll04", `conll04_${part}.json`), CONLL04_LABELS, CONLL04_TYPES);
}

export function readScierc(data: string, part: Part): Dataset {
  return readSpert(join(data, "scierc", `scierc_${part}.json`), SCIERC_LABELS, SCIERC_TYPES);
}

/** In each, the head is the first role of the name. */
export const SEMEVAL_LABELS: Record<string, Label> = {
  "Cause-Effect": { name: "causes", template: "[X] causes [Y]" },
  "Instrument-Agency": { name: "instrument of", template: "[X] is a tool used by [Y]" },
  "Product-Producer": { name: "produced by", template: "[X] is produced by [Y]" },
  "Content-Container": { name: "contained in", template: "[X] is contained in [Y]" },
  "Entity-Origin": { name: "comes from", template: "[X] comes from [Y]" },
  "Entity-Destination": { name: "moves into", template: "[X] moves into [Y]" },
  "Component-Whole": { name: "component of", template: "[X] is a component of [Y]" },
  "Member-Collection": { name: "one of the group", template: "[X] is one of the group [Y]" },
  "Message-Topic": { name: "is about", template: "[X] is about [Y]" },
};

/** The two mentions of a sentence are its given pair, in the order of the text. A sentence of class Other has no triplet. */
export function readSemeval(data: string, part: "train" | "test"): Dataset {
  const lines = readLines(data, "semeval2010", part === "train" ? "TRAIN_FILE.TXT" : "TEST_FILE_FULL.TXT");
  const sentences = lines.flatMap((line, index) => {
    const parts = /^\d+\t"(.*)<e1>(.*)<\/e1>(.*)<e2>(.*)<\/e2>(.*)"$/.exec(line)?.slice(1);
    if (!parts) return [];
    const spanOf = (at: number): Span => [parts.slice(0, at).join("").length, parts.slice(0, at + 1).join("").length];
    const [first, second] = [spanOf(1), spanOf(3)];
    const [name = "", order] = lines[index + 1]!.split("(");
    const [head, tail] = order === "e1,e2)" ? [first, second] : [second, first];
    const accepted = order ? [{ head, tail, label: SEMEVAL_LABELS[name]!.name }] : [];
    return [reviewed(parts.join(""), accepted, [{ span: first }, { span: second }])];
  });
  return { labelSet: { labels: Object.values(SEMEVAL_LABELS), types: [] }, sentences };
}
