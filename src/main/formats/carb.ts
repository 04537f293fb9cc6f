// CaRB's tab-separated lines. Gold: sentence, relation, arguments. Predictions: sentence, confidence, relation, arguments.
import type { Explored } from "../../shared/edits/suggest.ts";
import { TercetError } from "../../shared/error.ts";
import type { TripletSpans } from "../../shared/extraction.ts";
import type { LabelledSpans } from "../../shared/labelled.ts";

/** The benchmark's spelling of an implied relation, which matches any form of the verb. */
export const IMPLIED_RELATION = "be";

export interface CarbTuple {
  readonly sentence: string;
  /** 1 for gold. */
  readonly confidence: number;
  readonly relation: string;
  readonly arguments: readonly string[];
}

export function toCarb(sentence: string, triplet: TripletSpans | LabelledSpans, confidence: number): CarbTuple {
  const { head, tail } = triplet;
  return {
    sentence,
    confidence,
    relation:
      "label" in triplet ? triplet.label : triplet.relation ? sentence.slice(...triplet.relation) : IMPLIED_RELATION,
    arguments: (tail ? [head, tail] : [head]).map((span) => sentence.slice(...span)),
  };
}

/** One line of predictions per extraction. */
export function formatCarb(sentence: string, extractions: readonly Explored[]): string {
  const lines = extractions.map((extraction) => {
    const tuple = toCarb(sentence, extraction, extraction.confidence);
    const fields = [sentence, tuple.confidence.toFixed(4), tuple.relation, ...tuple.arguments];
    return `${fields.map((field) => field.replaceAll(/\r\n|[\t\r\n]/g, " ")).join("\t")}\n`;
  });
  return lines.join("");
}

/** `file` is for messages. Gold's context arguments, which hold "C: ", are dropped as the benchmark drops them. */
export function parseCarb(lines: readonly string[], kind: "gold" | "predictions", file: string): CarbTuple[] {
  return lines.flatMap((line, index) => {
    if (line.trim() === "") return [];
    const refuse = (cause: string): TercetError => new TercetError("bad-input", `${file}, line ${index + 1}: ${cause}`);
    const [sentence = "", ...fields] = line.trim().split("\t");
    if (fields.length === 0) throw refuse("there is no tab, but CaRB's columns are separated by tabs.");
    const score = kind === "gold" ? "1" : fields.shift()!;
    const confidence = Number.parseFloat(score) === Number(score) ? Number(score) : Number.NaN;
    if (!Number.isFinite(confidence)) throw refuse(`the second column must be a confidence, but it is "${score}".`);
    const [relation = "", ...rest] = fields;
    const kept = kind === "gold" ? rest.filter((argument) => !argument.includes("C: ")) : rest;
    return [{ sentence: sentence.trim(), confidence, relation, arguments: kept }];
  });
}
