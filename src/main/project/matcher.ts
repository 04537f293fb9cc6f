import type { Metadata } from "../../shared/document.ts";
import type { Filter } from "../../shared/filter.ts";
import { fold } from "../../shared/fold.ts";
import type { Attributes } from "../../shared/schema.ts";
import { termFinder, type TermFinder } from "../text/terms.ts";
import type { Outline, SentenceOutline, TripletOutline } from "./outline.ts";
import type { ShardState, State } from "./state.ts";

type Test<Item> = (item: Item) => boolean;

/** A filter, ready to run. */
export interface Matcher {
  /** No condition was given. */
  readonly passesAll: boolean;
  /** The folded text to search for, which may be empty. */
  readonly needle: string;
  /** No condition was given besides that. */
  readonly isTextOnly: boolean;
  /** False if a shard's counts already show that nothing in it passes. */
  mayPass(shard: ShardState): boolean;
  sentences(outline: Outline): Outline;
  readonly triplet: Test<TripletOutline>;
}

/** A metadata value as filters show and compare it. */
export function metadataText(value: Metadata[string]): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

export function matcherOf(filter: Filter = {}, { settings }: State): Matcher {
  const onTriplets = tripletTests(filter);
  const triplet: Test<TripletOutline> = (item) => onTriplets.every((test) => test(item));
  const onSentences = sentenceTests(filter);
  if (onTriplets.length > 0) onSentences.push((sentence) => sentence.triplets.some(triplet));
  const { hasTerm, reviewed, status } = filter;
  const isTextOnly = onSentences.length === 0 && hasTerm === undefined;
  const needle = fold(filter.text ?? "");
  if (needle) onSentences.push((sentence) => sentence.folded.includes(needle));
  return {
    passesAll: isTextOnly && !needle,
    needle,
    isTextOnly,
    mayPass: ({ counts }) =>
      (reviewed === undefined || counts.reviewed !== (reviewed ? 0 : counts.sentences)) &&
      (!status?.length || status.some((wanted) => counts[wanted] > 0)),
    sentences(outline) {
      const passing = outline.filter((sentence) => onSentences.every((test) => test(sentence)));
      if (hasTerm === undefined) return passing;
      const withTerms = termFlags(outline, termFinder(settings.terms));
      return passing.filter(({ index }) => withTerms[index] === hasTerm);
    },
    triplet,
  };
}

const flagsByOutline = new WeakMap<Outline, { finder: TermFinder; flags: boolean[] }>();

function termFlags(outline: Outline, finder: TermFinder): boolean[] {
  const known = flagsByOutline.get(outline);
  const flags = known?.finder === finder ? known.flags : outline.map(({ folded }) => finder(folded).length > 0);
  flagsByOutline.set(outline, { finder, flags });
  return flags;
}

function valueOf<Value>(record: Record<string, Value> | undefined, key: string): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

function sentenceTests(filter: Filter): Test<SentenceOutline>[] {
  const { document, metadata, entity } = filter;
  const tests: Test<SentenceOutline>[] = [];
  if (document !== undefined) tests.push((sentence) => sentence.header.id === document);
  for (const flag of ["reviewed", "flagged", "audit", "disputed"] as const) {
    if (filter[flag] !== undefined) tests.push((sentence) => sentence[flag] === filter[flag]);
  }
  if (entity !== undefined) tests.push((sentence) => sentence.mentions.some((mention) => mention.entity === entity));
  if (metadata) {
    const wanted = metadata.value === undefined ? undefined : fold(metadata.value);
    tests.push(({ header }) => {
      const value = valueOf(header.metadata, metadata.key);
      return value !== undefined && (wanted === undefined || fold(metadataText(value)) === wanted);
    });
  }
  return tests;
}

function tripletTests(filter: Filter): Test<TripletOutline>[] {
  const { status, origin, label, confidence, attribute } = filter;
  const tests: Test<TripletOutline>[] = [];
  if (status?.length) tests.push((triplet) => status.includes(triplet.status));
  if (origin?.length) tests.push((triplet) => origin.includes(triplet.origin));
  if (label !== undefined) tests.push((triplet) => (triplet.label ?? null) === label);
  if (confidence) {
    const [low, high] = confidence;
    tests.push(({ confidence: value }) => value !== undefined && low <= value && value <= high);
  }
  if (attribute) tests.push(({ attributes }) => hasAttribute(attributes, attribute));
  for (const role of ["head", "relation", "tail"] as const) {
    if (filter[role] === undefined) continue;
    const wanted = fold(filter[role]);
    tests.push((triplet) => fold(triplet[role] ?? "") === wanted);
  }
  return tests;
}

function hasAttribute(attributes: Attributes | undefined, wanted: NonNullable<Filter["attribute"]>): boolean {
  const value = valueOf(attributes, wanted.name);
  if (value === undefined) return false;
  return wanted.value === undefined ? value !== false : fold(String(value)) === fold(String(wanted.value));
}
