// What a starter for labels trains on: the sentences, and the many ways in which a user might word each label.
import type { Wording } from "../../src/main/extraction/labelled/wording.ts";
import { oneOf, type Random, shuffled } from "../../src/main/nn/random.ts";
import { labelLessonsOf } from "../../src/main/training/labelled/corrections.ts";
import { type LabelLesson, ONE_PAIR, type Silence } from "../../src/main/training/labelled/lessons.ts";
import type { LabelledSentence } from "../../src/shared/labelled.ts";
import { readSemeval, SEMEVAL_LABELS } from "./datasets.ts";
import { clauseOf, deniedSentence, rejoined, sentenceOf, varied } from "./patterns.ts";
import { ALIKE, RELATIONS } from "./relations.ts";
import {
  type MaskedSentence,
  type Property,
  readFewRel,
  readProperties,
  readRedocred,
  REVERSED_TEMPLATES,
} from "./wikidata.ts";

export const SLOTS = 14;
const MAX_MENTIONS = SLOTS - 3;

const ALL_PAIRS: Silence = { mention: 0.3, label: 1, span: 1, rest: 0.3 };

/** Sentences drawn anew for each epoch. */
const PER_EPOCH = { semeval: 3000, patterns: 2200, facts: 900 };
/** Most of Re-DocRED says which place lies in which, so such sentences are thinned, as are those that say nothing. */
const [COMMON, KEPT_SHARE] = [new Set(["P17", "P131", "P150"]), 0.4];

const SYMMETRIC = new Set([
  "P26",
  "P3373",
  "P460",
  "P190",
  ...RELATIONS.filter(({ symmetric }) => symmetric).map(({ names }) => names.split("|")[0]),
]);
const SEMEVAL_NAMES: Record<string, string[]> = {
  causes: ["cause of", "leads to", "effect", "results in", "cause-effect"],
  "instrument of": ["used by", "tool of", "instrument-agency"],
  "produced by": ["producer", "made by", "product of", "product-producer"],
  "contained in": ["container", "inside", "stored in", "content-container"],
  "comes from": ["origin", "derived from", "source", "entity-origin"],
  "moves into": ["destination", "put into", "sent to", "entity-destination"],
  "component of": ["component-whole", "piece of", "belongs to the whole"],
  "one of the group": ["collection", "in the group", "member-collection"],
  "is about": ["topic", "discusses", "deals with", "message-topic"],
};

/** Re-DocRED's entity types, as users might name them. */
export const TYPE_NAMES: Record<string, string[]> = {
  PER: ["person", "PER", "people", "human", "individual", "name"],
  ORG: ["organization", "ORG", "organisation", "company", "institution", "group"],
  LOC: ["location", "LOC", "place", "GPE", "area", "city or country"],
  TIME: ["time", "date", "year", "period"],
  NUM: ["number", "quantity", "amount", "NUM"],
  MISC: ["other", "MISC", "miscellaneous", "work or event"],
};

export interface Syllabus {
  /** The lessons of this many epochs, in order. The last may be a part of one. */
  draw(epochs: number): LabelLesson[];
  /** The real sentences that it draws from. */
  readonly sentences: readonly LabelledSentence[];
  /** A wording of the label, drawn at random. */
  wordingOf(label: string): Wording;
}

export function alikeTo(label: string): readonly string[] {
  return ALIKE.find((group) => group.includes(label)) ?? [label];
}

export function isSymmetric(label: string): boolean {
  return SYMMETRIC.has(label);
}

function wordingsOf(
  data: string,
  unseen: readonly string[],
): Map<string, Omit<Property, "template"> & { templates: string[] }> {
  const properties = readProperties(data);
  const unseenNames = new Set(unseen.map((id) => properties.get(id)?.name));
  const entries = Array.from(properties, ([id, { template, aliases, ...rest }]) => {
    const templates = template && !REVERSED_TEMPLATES.has(id) ? [template] : [];
    return [id, { ...rest, templates, aliases: aliases.filter((alias) => !unseenNames.has(alias)) }] as const;
  });
  const wordings = new Map(entries);
  for (const { name, template } of Object.values(SEMEVAL_LABELS)) {
    wordings.set(name, { name, aliases: SEMEVAL_NAMES[name]!, templates: [template!] });
  }
  for (const { names, statements } of RELATIONS) {
    const [name = "", ...aliases] = names.split("|");
    wordings.set(name, { name, aliases, templates: statements.replaceAll("~", "").split("|") });
  }
  return wordings;
}

/** Some sentences in lower case, and some mentions in capitals, as in a dateline. */
function recased(lesson: LabelLesson, random: Random): LabelLesson {
  const [draw, { piece, mentions }] = [random(), lesson];
  const [start, end] = mentions.length > 0 ? oneOf(mentions, random).span : [0, 0];
  const recase = (word: string, at: number): string =>
    draw < 0.05 ? word.toLowerCase() : at >= start && at < end ? word.toUpperCase() : word;
  return draw < 0.09 ? { ...lesson, piece: { ...piece, words: piece.words.map(recase) } } : lesson;
}

/**
 * Nothing is learned of the `unseen` properties: their FewRel sentences are left out, and from the other sources every
 * sentence with one of them or a relation like it.
 */
export function readSyllabus(data: string, unseen: readonly string[], random: Random): Syllabus {
  const barred = new Set(unseen.flatMap(alikeTo));
  const isAllowed = ({ accepted, masked = [] }: MaskedSentence): boolean =>
    ![...accepted, ...masked].some(({ label }) => barred.has(label));
  const hidden = new Set(
    readFewRel(data, Infinity)
      .filter(({ accepted }) => accepted.some(({ label }) => unseen.includes(label)))
      .map(({ text }) => text),
  );
  const fewRel = readFewRel(data).filter(({ text }) => !hidden.has(text));
  const redocred = readRedocred(data).filter((sentence) => isAllowed(sentence) && !hidden.has(sentence.text));
  const semeval = readSemeval(data, "train").sentences.filter(isAllowed);
  const relations = RELATIONS.filter(({ names }) => !barred.has(names.split("|")[0]!));
  const wordings = wordingsOf(data, unseen);

  const patterned = (): LabelledSentence => {
    const clauses = Array.from({ length: oneOf([1, 1, 2], random) }, () => clauseOf(oneOf(relations, random), random));
    return sentenceOf(clauses, random);
  };
  const fact = (): LabelledSentence[] => {
    const { text, accepted } = oneOf(fewRel, random);
    const { head, tail, label } = accepted[0]!;
    return wordings
      .get(label)!
      .templates.map((pattern) =>
        sentenceOf(
          [varied({ pattern, label, head: text.slice(...head), tails: [text.slice(...tail)] }, random)],
          random,
        ),
      );
  };
  const lessonsOf = (sentences: readonly MaskedSentence[], silence: Silence): LabelLesson[] =>
    sentences.flatMap((sentence) => {
      const alike = sentence.accepted.flatMap(({ head, tail, label }) =>
        alikeTo(label)
          .filter((other) => other !== label && !(/^P\d/.test(label) && /^P\d/.test(other)))
          .flatMap((other) => [
            { head, tail, label: other },
            { head: tail, tail: head, label: other },
          ]),
      );
      const marked = { ...sentence, masked: [...(sentence.masked ?? []), ...alike] };
      const lessons = labelLessonsOf(random() < 0.6 ? rejoined(marked) : marked, {
        silence,
        maxMentions: MAX_MENTIONS,
        isSymmetric,
      });
      return lessons.map((lesson) => recased(lesson, random));
    });

  const epoch = (): LabelLesson[] => [
    ...lessonsOf(
      [...fewRel, ...fewRel.flatMap((sentence) => (random() < 0.5 && deniedSentence(sentence, random)) || [])],
      ONE_PAIR,
    ),
    ...lessonsOf(shuffled(semeval, random).slice(0, PER_EPOCH.semeval), ONE_PAIR),
    ...lessonsOf(
      redocred.filter(({ accepted }) => accepted.some(({ label }) => !COMMON.has(label)) || random() < KEPT_SHARE),
      ALL_PAIRS,
    ),
    ...lessonsOf(Array.from({ length: PER_EPOCH.patterns }, patterned), ALL_PAIRS),
    ...lessonsOf(Array.from({ length: PER_EPOCH.facts }, fact).flat(), ONE_PAIR),
  ];

  return {
    sentences: [...fewRel, ...semeval, ...redocred],
    draw: (epochs) =>
      Array.from({ length: Math.ceil(epochs) }, (_, done) => {
        const lessons = shuffled(epoch(), random);
        return lessons.slice(0, Math.min(1, epochs - done) * lessons.length);
      }).flat(),
    wordingOf(label) {
      const { name, aliases, templates, description } = wordings.get(label)!;
      return {
        name: aliases.length > 0 && random() < 0.45 ? oneOf(aliases, random) : name,
        ...(templates.length > 0 && random() < 0.35 && { template: oneOf(templates, random) }),
        ...(random() < 0.25 && { description }),
      };
    },
  };
}
