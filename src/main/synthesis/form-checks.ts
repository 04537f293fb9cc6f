// The checks of an example that need no model.
import type { Fault, Shown } from "../../shared/example.ts";
import type { Span } from "../../shared/span.ts";
import { splitWords } from "../../shared/words.ts";
import { entitiesOf } from "./prompt.ts";
import type { Written } from "./writer.ts";

const MIN_WORDS = 3;
/** Two sentences with this share of their word pairs in common are nearly the same. */
const NEAR_DUPLICATE = 0.6;
/** An entity or a wording may be in this share of a label's examples, and always in this many. */
const [MAX_SHARE, ALWAYS_ALLOWED] = [0.2, 3];
/** A tail often comes from a short list, such as sports or languages. */
const MAX_TAIL_SHARE = 0.35;

function wordsOf(text: string): string[] {
  return splitWords(text).map((span) => text.slice(...span).toLowerCase());
}

/** The closest two places where head and tail stand as whole words, apart from each other. */
export function locate({ text, head, tail }: Written): Record<"head" | "tail", Span> | undefined {
  const [spans, words] = [splitWords(text), wordsOf(text)];
  const placesOf = (entity: string): Span[] => {
    const sought = /[\p{L}\p{N}]/u.test(entity) ? wordsOf(entity) : [];
    return spans.flatMap(([start], first): Span[] =>
      sought.length > 0 && sought.every((word, at) => words[first + at] === word)
        ? [[start, spans[first + sought.length - 1]![1]]]
        : [],
    );
  };
  if (head.toLowerCase() === tail.toLowerCase()) return undefined;
  const gap = (pair: Record<"head" | "tail", Span>): number =>
    Math.max(pair.tail[0] - pair.head[1], pair.head[0] - pair.tail[1]);
  const pairs = placesOf(head).flatMap((first) => placesOf(tail).map((second) => ({ head: first, tail: second })));
  return pairs.filter((pair) => gap(pair) >= 0).sort((a, b) => gap(a) - gap(b))[0];
}

function runsOf(words: readonly string[], length: number): string[] {
  return words.slice(length - 1).map((_, first) => words.slice(first, first + length).join(" "));
}

export function isGarbled(text: string): boolean {
  const words = wordsOf(text);
  const runs = runsOf(words, 4);
  return (
    words.length <= MIN_WORDS ||
    !/[.!?]["”')]?$/.test(text) ||
    /[[\]\uFFFD]/.test(text) ||
    new Set(runs).size < runs.length
  );
}

/** The words between the mentions, and which comes first. */
function wordingOf({ text, head, tail }: Shown): string {
  const between = text.slice(Math.min(head[1], tail[1]), Math.max(head[0], tail[0]));
  return `${head[0] < tail[0]} ${wordsOf(between).join(" ")}`;
}

/** Leaves out each example that has the head, the tail or the wording of one before it. */
export function unlikeEachOther(examples: readonly Shown[]): Shown[] {
  const seen = new Set<string>();
  return examples.filter((example) => {
    const traits = [...Object.values(entitiesOf(example)), wordingOf(example)].map((each) => each.toLowerCase());
    if (traits.some((trait) => seen.has(trait))) return false;
    for (const trait of traits) seen.add(trait);
    return true;
  });
}

/** Holds a label's examples so far, and says what a new one would repeat. */
export class Variety {
  readonly #sentences: Set<string>[] = [];
  readonly #counts = new Map<string, number>();
  readonly #entities: { key: string; text: string }[] = [];
  #examples = 0;

  /** For a real sentence, which must not be copied. */
  avoid(text: string): void {
    this.#sentences.push(new Set(runsOf(wordsOf(text), 2)));
  }

  add(example: Shown): void {
    this.avoid(example.text);
    this.#examples++;
    for (const { key, text } of Variety.#traits(example)) {
      this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
      if (text) this.#entities.push({ key, text });
    }
  }

  /** The entities that have come up so often that they are about to fail. */
  worn(): string[] {
    const limit = Math.max(ALWAYS_ALLOWED - 1, MAX_SHARE * this.#examples);
    return this.#entities.filter(({ key }) => this.#counts.get(key)! >= limit).map(({ text }) => text);
  }

  faultsOf(example: Shown): Fault[] {
    const own = new Set(runsOf(wordsOf(example.text), 2));
    const isCopy = this.#sentences.some(
      (other) => own.intersection(other).size >= NEAR_DUPLICATE * own.union(other).size,
    );
    const overused = Variety.#traits(example).filter(
      ({ key, share }) => (this.#counts.get(key) ?? 0) >= Math.max(ALWAYS_ALLOWED, share * this.#examples),
    );
    return [...new Set<Fault>([...(isCopy ? ["duplicate" as const] : []), ...overused.map(({ fault }) => fault)])];
  }

  static #traits(example: Shown): { key: string; share: number; fault: Fault; text?: string }[] {
    const { head, tail } = entitiesOf(example);
    return [
      { key: `head ${head.toLowerCase()}`, share: MAX_SHARE, fault: "entity", text: head },
      { key: `tail ${tail.toLowerCase()}`, share: MAX_TAIL_SHARE, fault: "entity", text: tail },
      { key: wordingOf(example), share: MAX_SHARE, fault: "pattern" },
    ];
  }
}
