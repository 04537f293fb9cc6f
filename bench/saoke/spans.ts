// Between SAOKE's facts, which are text with symbols and placeholders, and the predictor's spans.
import { MAX_PIECE_WORDS, offsetsOf, type Piece, splitPieces } from "../../src/main/extraction/pieces.ts";
import { keyOf, lengthOf, NO_WORDS, type WordSpan, type WordTriplet } from "../../src/main/extraction/word-triplet.ts";
import { splitWords } from "../../src/shared/words.ts";
import { CORRECT, type Fact, factSimilarity, gestalt } from "./score.ts";

const EMPTY = "_";
/** What the implied relation stands for: the commonest of SAOKE's symbolic relations. */
const IMPLIED = "DESC";
/** A span cannot say these, so they go after the sentence as words of its own. */
const SYMBOLS = [EMPTY, "ISA", "IN"];
const CONJUNCTION = /(?<=.)(?:、|以及|或者|[和与及或])(?=.)/g;
const OPTIONS = 8;
/** A fact whose best spans are less similar than this is not taught. */
const MIN_TAUGHT = 0.7;

/** A sentence as the predictor reads it. */
export interface Reading {
  /** As much of the sentence as one piece holds, and then the symbols. */
  readonly text: string;
  readonly piece: Piece;
  /** The text of a span, without spaces. */
  readonly textOf: (span: WordSpan) => string;
  /** The index of the first word that is a symbol. */
  readonly firstSymbol: number;
}

export function readingOf(sentence: string, symbols: readonly string[] = SYMBOLS): Reading {
  const room = MAX_PIECE_WORDS - symbols.length;
  let start = sentence;
  // Cutting a run of ideographs can change its last words.
  for (let words; (words = splitWords(start)).length > room;) start = start.slice(0, words[room]![0]);
  const text = [start, ...symbols].join(" ");
  const [piece = { spans: [], words: [], core: NO_WORDS }] = splitPieces(text);
  const textOf = (span: WordSpan): string =>
    lengthOf(span) > 0 ? text.slice(...offsetsOf(piece, span)).replaceAll(/\s/g, "") : "";
  return { text, piece, textOf, firstSymbol: piece.words.length - symbols.length };
}

/** SAOKE writes an enumeration as [a|b]. */
function argumentOf(text: string): string {
  const listed = text.replaceAll(CONJUNCTION, "|");
  return listed === text ? text || EMPTY : `[${listed}]`;
}

/**
 * A relation that covers its tail has X in the tail's place, as in 以X为主. One that ends inside its tail has its last
 * word between two objects, as in 以X为Y, and the tail is both of them.
 */
export function factOf({ textOf }: Reading, [relation, head, tail]: WordTriplet): Fact {
  const subject = argumentOf(textOf(head));
  const before = textOf([relation[0], tail[0]]);
  if (lengthOf(tail) > 0 && lengthOf(relation) > lengthOf(tail) && relation[0] <= tail[0] && tail[1] <= relation[1]) {
    return [`${before}X${textOf([tail[1], relation[1]])}`, subject, argumentOf(textOf(tail))];
  }
  const last = relation[1] - 1;
  if (relation[0] < tail[0] && tail[0] < last && relation[1] < tail[1]) {
    const objects = textOf([tail[0], last]) + textOf([relation[1], tail[1]]);
    return [`${before}X${textOf([last, relation[1]])}Y`, subject, argumentOf(objects)];
  }
  return [textOf(relation) || IMPLIED, subject, argumentOf(textOf(tail))];
}

/** The symbol that a slot is, or else every span that begins and ends with a word that shares a character with it. */
function spansFor({ piece, textOf, firstSymbol }: Reading, slot: string): WordSpan[] {
  const words = piece.words.map((_, index) => textOf([index, index + 1]));
  const symbol = words.indexOf(slot, firstSymbol);
  if (symbol >= 0) return [[symbol, symbol + 1]];
  const ends = [...words.keys()].filter((at) => at < firstSymbol && gestalt(slot, words[at]!) > 0);
  return ends.flatMap((start, index) => ends.slice(index).map((last): WordSpan => [start, last + 1]));
}

function bestArguments(reading: Reading, slot: string): WordSpan[] {
  return spansFor(reading, slot)
    .map((span) => ({ span, score: gestalt(slot, argumentOf(reading.textOf(span))) }))
    .toSorted((a, b) => b.score - a.score)
    .slice(0, OPTIONS)
    .map(({ span }) => span);
}

function gap(a: WordSpan, b: WordSpan): number {
  return lengthOf(a) === 0 || lengthOf(b) === 0 ? 0 : Math.max(0, a[0] - b[1], b[0] - a[1]);
}

/** The spans that the scorer rates highest, and of equals those nearest to each other. */
export function alignFact(reading: Reading, fact: Fact): { triplet: WordTriplet; similarity: number } | undefined {
  const relations = fact[0] === IMPLIED ? [NO_WORDS] : spansFor(reading, fact[0]);
  const tails = fact[2] === EMPTY ? [NO_WORDS] : bestArguments(reading, fact[2]);
  const heads = bestArguments(reading, fact[1]);
  const worth = (triplet: WordTriplet): number => {
    const [relation, head, tail] = triplet.map((span) => (span[0] >= reading.firstSymbol ? NO_WORDS : span));
    const spread = gap(relation!, head!) + 2 * gap(relation!, tail!) + gap(head!, tail!);
    const said = factOf(reading, triplet);
    const similarity = factSimilarity(fact, said);
    // A gold tail is the object and then any time and place. Where either would do, the object is the steadier target.
    const isObject = similarity > CORRECT && said[2][0] === fact[2][0];
    return similarity + (isObject ? 0.05 : 0) - 1e-4 * spread;
  };
  const best = (triplets: readonly WordTriplet[]): WordTriplet | undefined =>
    triplets.map((triplet) => ({ triplet, score: worth(triplet) })).toSorted((a, b) => b.score - a.score)[0]?.triplet;

  // The head's text does not depend on the other slots, so it is chosen apart.
  const [head] = heads;
  const pair = head && best(tails.flatMap((tail) => relations.map((span): WordTriplet => [span, head, tail])));
  const triplet = pair && best(heads.map((span): WordTriplet => [pair[0], span, pair[2]]));
  return triplet && { triplet, similarity: factSimilarity(fact, factOf(reading, triplet)) };
}

/** The distinct triplets of the facts that spans come near enough. */
export function alignFacts(reading: Reading, facts: readonly Fact[], floor = MIN_TAUGHT): WordTriplet[] {
  const aligned = facts.flatMap((fact) => alignFact(reading, fact) ?? []).filter((each) => each.similarity > floor);
  return [...new Map(aligned.map(({ triplet }) => [keyOf(triplet), triplet])).values()];
}

/** What an extractor would list that always chose the best spans, and only where they count as correct. */
export function bestFacts(reading: Reading, facts: readonly Fact[]): Fact[] {
  return alignFacts(reading, facts, CORRECT).map((triplet) => factOf(reading, triplet));
}
