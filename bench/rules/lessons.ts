// What the adapters for induction learn from: sentences with their entities masked, and rules of our own.
import { join } from "node:path";
import type { Llama } from "../../src/main/models/llama.ts";
import { type Random, shuffled } from "../../src/main/nn/random.ts";
import { gistOf, isWellFormed, openingKey } from "../../src/main/rules/hypothesis-form.ts";
import { hypothesisCue, instanceCue } from "../../src/main/rules/prompts.ts";
import type { TextLesson } from "../../src/main/training/teach-language-model.ts";
import { type Bindings, fill, partsOf, tidyPhrase, variablesOf } from "../../src/shared/rule-clause.ts";
import { readLines } from "../labels/datasets.ts";
import { readFewRel, readProperties } from "../labels/wikidata.ts";
import { readCycleOie } from "../starter/data.ts";
import { readPremises } from "./open-rule-data.ts";
import { bracketed } from "./own-rules.ts";

const [PER_RELATION, OPEN_TRIPLETS] = [5, 160];
const NAME = /^[\p{L}\p{N}][\p{L}\p{N} .'-]{1,24}$/u;
/** The words between two entities, where they are the sentence's predicate. */
const PREDICATE = /^ (?:is|was|are|were|has|had|[a-z]+ed)(?: [a-z]+){0,5} $/;

type Encode = Llama["encode"];

/** The model learns the entities with their closing brackets, and the kinds. */
function instanceLesson(encode: Encode, premise: string, entities: Bindings, kinds?: string): TextLesson {
  const lesson = [{ tokens: encode(instanceCue(premise)), taught: false }];
  let given = " ";
  for (const part of partsOf(premise)) {
    if (typeof part === "string") given += part;
    else {
      lesson.push({ tokens: encode(`${given}[`), taught: false });
      lesson.push({ tokens: [...encode(entities[part.variable]!), ...encode("]")], taught: true });
      given = "";
    }
  }
  if (!kinds) return lesson;
  return [...lesson, { tokens: encode(`${given} (`), taught: false }, { tokens: encode(`${kinds})`), taught: true }];
}

function hypothesisLesson(encode: Encode, premise: string, hypothesis: string, entities: Bindings): TextLesson {
  const [opening, rest] = [hypothesis.slice(0, "[X]".length), hypothesis.slice("[X]".length)];
  return [
    { tokens: encode(`${hypothesisCue(premise, entities)} ${fill(opening, entities)}`), taught: false },
    { tokens: encode(fill(rest, entities) + (rest.endsWith("]") ? "" : ".")), taught: true },
  ];
}

/** As in Orion: from a masked sentence to its entities, and from the entities to the words between them. */
export function maskedLessons(data: string, encode: Encode, random: Random): TextLesson[] {
  const properties = readProperties(join(data, "relations"));
  const stated = readFewRel(join(data, "relations"), Infinity).flatMap(({ text, accepted }) => {
    const { head, tail, label } = accepted[0]!;
    const [entities, template] = [{ X: text.slice(...head), Y: text.slice(...tail) }, properties.get(label)?.template];
    const between = text.slice(Math.min(head[1], tail[1]), Math.max(head[0], tail[0])).replace(/ the $/, " ");
    if (!template || !PREDICATE.test(between) || !NAME.test(entities.X) || !NAME.test(entities.Y)) return [];
    const rule = {
      premise: tidyPhrase(template),
      hypothesis: head[0] < tail[0] ? `[X]${between}[Y]` : `[Y]${between}[X]`,
    };
    return isWellFormed(rule) && openingKey(between) !== undefined ? [{ ...rule, entities }] : [];
  });
  const open = readCycleOie(join(data, "open-facts"), "lsoie-examples.tsv").flatMap(({ piece, triplets }) =>
    triplets.flatMap((triplet) => {
      const [relation, X, Y] = triplet.map((span) => piece.words.slice(...span).join(" "));
      const isPlain = [X!, Y!].every(
        (name) => NAME.test(name) && !/^(?:he|she|it|they|we|you|i|this|these|his|her|their|its)\b/i.test(name),
      );
      return isPlain && /^[a-z]+s(?: [a-z]+){0,3}$|^[a-z]+ed\b[a-z ]{0,12}$/.test(relation!) && relation!.length > 4
        ? [{ premise: `[X] ${relation} [Y]`, entities: { X, Y } }]
        : [];
    }),
  );
  const sample = [...Map.groupBy(shuffled(stated, random), ({ premise }) => premise).values()].map((some) =>
    some.slice(0, PER_RELATION),
  );
  return [
    ...sample
      .flat()
      .map(({ premise, hypothesis, entities }) => hypothesisLesson(encode, premise, hypothesis, entities)),
    ...[...sample.flatMap((some) => some.slice(0, 2)), ...shuffled(open, random).slice(0, OPEN_TRIPLETS)].map(
      ({ premise, entities }) => instanceLesson(encode, premise, entities),
    ),
  ];
}

/** Less every rule whose premise says what one of OpenRule155 does. */
export function writtenLessons(data: string, encode: Encode): TextLesson[] {
  const tested = new Set(readPremises(join(data, "rules")).map(({ premise }) => gistOf(premise)));
  return readLines(import.meta.dirname, "written-rules.txt")
    .slice(1)
    .flatMap((line) => {
      const [written, kinds, instances, hypotheses] = line.split(" | ");
      const premise = bracketed(written!);
      if (tested.has(gistOf(premise))) return [];
      const all = instances!
        .split("; ")
        .map((names): Bindings =>
          Object.fromEntries(variablesOf(premise).map((variable, at) => [variable, names.split("/")[at]])),
        );
      return [
        ...all.map((entities) => instanceLesson(encode, premise, entities, kinds)),
        ...hypotheses!
          .split("; ")
          .map((each, at) => hypothesisLesson(encode, premise, bracketed(each), all[at % all.length]!)),
      ];
    });
}
