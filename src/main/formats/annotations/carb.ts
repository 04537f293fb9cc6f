import { IMPLIED_RELATION } from "../../../shared/extraction.ts";
import type { Attributes } from "../../../shared/schema.ts";
import type { Triplet } from "../../../shared/triplet.ts";
import { ARGUMENT } from "../assemble.ts";
import { confidenceOf, DocumentBuilder } from "../builder.ts";
import { IMPLIED_RELATION as IMPLIED_IN_CARB } from "../carb.ts";
import { findPhrases } from "../find-words.ts";
import { filledLines } from "../input.ts";
import { admitsStatus, countDroppedDetails } from "../losses.ts";
import { type Reader, readRecords, RecordFault } from "../reading.ts";
import { onOneLine, type StartWriter } from "../writing.ts";

// A tuple's arguments after the second, and its contexts, are kept in the attributes "argument 3", "argument 4" and so on.
const MAX_FURTHER_ARGUMENTS = 20;
const FURTHER = Array.from({ length: MAX_FURTHER_ARGUMENTS }, (_, index) => `${ARGUMENT}${index + 3}`);

function isNumber(text: string): boolean {
  return text !== "" && Number.isFinite(Number(text));
}

export const read: Reader = (reading) => {
  let hasScores: boolean | undefined;
  return readRecords(reading, filledLines(reading.input), ({ text: line }, open) => {
    const [text = "", ...fields] = line
      .trim()
      .split("\t")
      .map((field) => field.trim());
    hasScores ??= isNumber(fields[0] ?? "");
    const score = hasScores ? fields.shift() : undefined;
    if (hasScores && !isNumber(score ?? ""))
      throw new RecordFault(`the second column must be a confidence, but it is "${score ?? ""}".`);
    if (fields.length === 0)
      throw new RecordFault("expected a sentence, a relation and its arguments, separated by tabs.");
    const builder = DocumentBuilder.continuing(open, {
      text,
      bounds: [[0, text.length]],
      isPart: true,
      tokenised: true,
    });
    const [words = "", ...all] = fields;
    const { plain = [], context = [] } = Object.groupBy(all, (field) => (field.includes("C: ") ? "context" : "plain"));
    const further = [...plain.slice(2), ...context].filter(Boolean);
    if (further.length > MAX_FURTHER_ARGUMENTS)
      throw new RecordFault(`it has more than ${MAX_FURTHER_ARGUMENTS + 2} arguments.`);
    if (!words || !plain[0]) {
      builder.problems.push("the tuple has no relation or no first argument, and is left out.");
      return builder;
    }
    const [head, relation, tail] = findPhrases(text, [plain[0], words, plain[1] ?? ""]);
    const attributes: Attributes = Object.fromEntries(further.map((argument, index) => [FURTHER[index], argument]));
    const confidence = confidenceOf(Number(score));
    if (hasScores && confidence === undefined) attributes.score = Number(score);
    builder.addTriplet({
      head: head!,
      relation,
      tail: tail!,
      attributes,
      confidence,
      status: hasScores ? "suggested" : "accepted",
    });
    if (!hasScores) builder.reviewed = {};
    return builder;
  });
};

const HOLDS = { phrases: true, spacing: true, attributes: [...FURTHER, "score"] } as const;

/** Gold, or with suggestions the format of a system's output, which has confidences. */
export const write: StartWriter = (writing) => {
  const hasScores = writing.options.statuses?.includes("suggested");
  const holds = { ...HOLDS, status: "suggested" } as const;

  function fieldsOf({ head, relation, tail, label, attributes = {}, confidence, origin }: Triplet): string[] {
    if (label && relation) writing.lose("Triplets keep their relation phrase and lose their label");
    writing.count(undefined);
    const isImplied = origin !== "import" && relation?.spans.length === 0 && relation.text === IMPLIED_RELATION;
    const words = isImplied ? IMPLIED_IN_CARB : (relation?.text ?? label!);
    const score = confidence ?? (typeof attributes.score === "number" ? attributes.score : 1);
    const fields = [
      hasScores ? score : "",
      words,
      head.text,
      tail.text,
      ...FURTHER.map((name) => attributes[name] ?? ""),
    ];
    return fields.map(String).filter(Boolean);
  }

  return {
    open: () => ({
      add(document) {
        countDroppedDetails(writing, holds, document);
        return document.sentences.flatMap(({ text, triplets }) => {
          const kept = triplets.filter((triplet) => admitsStatus(writing, holds, triplet));
          writing.lose("Triplets keep their words and lose their offsets", kept.length);
          if (kept.length === 0) writing.lose("Sentences are left out, as they have no triplet");
          return kept.map((triplet) => `${[text, ...fieldsOf(triplet)].map(onOneLine).join("\t")}\n`);
        });
      },
    }),
  };
};
