import { type Extraction, IMPLIED_RELATION, type TripletSpans } from "../extraction.ts";
import type { LabelledExtraction, LabelledSpans } from "../labelled.ts";
import type { Mention } from "../mention.ts";
import { type Phrase, phraseAt, spansKey } from "../phrase.ts";
import type { Label } from "../schema.ts";
import type { Sentence } from "../sentence.ts";
import type { Span } from "../span.ts";
import { type Triplet, type TripletPhrases, wordsKey } from "../triplet.ts";

/** A triplet that an extractor of either kind explored, with offsets from its sentence's start. */
export type Explored = Extraction | LabelledExtraction;

/** What a triplet says. */
export type Statement = TripletPhrases & Pick<Triplet, "label">;

/** What the extractor points at, with offsets in the document. */
export function statementOf(
  sentence: Pick<Sentence, "text" | "start">,
  explored: TripletSpans | LabelledSpans,
): Statement {
  const phrase = (span: Span | null): Phrase =>
    phraseAt(sentence, span ? [[sentence.start + span[0], sentence.start + span[1]]] : []);
  const [head, tail] = [phrase(explored.head), phrase(explored.tail)];
  if ("label" in explored) return { head, tail, label: explored.label };
  return {
    head,
    relation: explored.relation ? phrase(explored.relation) : { text: IMPLIED_RELATION, spans: [] },
    tail,
  };
}

/** Equal for triplets that an extractor cannot tell apart: by their phrase if they have one, or else by their label. */
export function statementKey(statement: Statement): string {
  return wordsKey(statement) + (statement.relation ? "" : statement.label);
}

/**
 * Whether an extractor has yet to make its suggestions for the sentence. One that is reviewed, in the blind audit or
 * annotated by a team gets none.
 */
export function isPending(
  sentence: Pick<Sentence, "suggestedBy" | "submissions"> & { readonly reviewed?: unknown; readonly audit?: boolean },
  stamp: string,
): boolean {
  return !sentence.reviewed && !sentence.audit && !sentence.submissions && sentence.suggestedBy !== stamp;
}

export function isProvisional(mention: Mention): boolean {
  return mention.provisional === true && mention.status === "suggested";
}

/** The sentence without what an extractor suggested and nobody has decided or relied on. */
export function withoutProvisional(sentence: Sentence): Sentence {
  const triplets = sentence.triplets.filter((triplet) => !triplet.provisional);
  const ends = triplets.flatMap(({ status, head, tail }) => (status === "rejected" ? [] : [head, tail]));
  const used = new Set(ends.map(({ spans }) => spansKey(spans)));
  const mentions = sentence.mentions.filter((mention) => !isProvisional(mention) || used.has(spansKey(mention.spans)));
  return { ...sentence, triplets, mentions };
}

/** Who makes some suggestions. */
export interface Suggesting {
  readonly version: string;
  readonly stamp: string;
  readonly labels: readonly Label[];
  readonly newId: () => string;
}

/**
 * Replaces a sentence's provisional suggestions. Everything else stays and is not suggested again, so a rejected
 * triplet never comes back. A suggestion that is made again keeps its id.
 */
export function withSuggestions(sentence: Sentence, suggested: readonly Explored[], by: Suggesting): Sentence {
  const { triplets, mentions } = withoutProvisional(sentence);
  const ids = new Map(sentence.triplets.map((triplet) => [statementKey(triplet), triplet.id]));
  for (const explored of suggested) {
    const statement = statementOf(sentence, explored);
    if (triplets.some((triplet) => answers(triplet, statement, by.labels))) continue;
    triplets.push({
      id: ids.get(statementKey(statement)) ?? by.newId(),
      ...statement,
      status: "suggested",
      origin: "model",
      confidence: Number(explored.confidence.toFixed(4)),
      extractor: by.version,
      provisional: true,
    });
    const typed = mentionsOf(sentence, explored).filter(({ type }) => type !== undefined);
    mentions.push(...typed.filter((mention) => isNew(mention, mentions)));
  }
  return { ...sentence, triplets, mentions, suggestedBy: by.stamp };
}

/** How many mentions are offered besides the ends of a sentence's triplets. */
const MAX_OFFERED = 8;

/** Adds the likeliest mentions of the labelled triplets that were passed over, so that a letter picks each of them. */
export function withOfferedMentions(sentence: Sentence, explored: readonly Explored[]): Sentence {
  const listed = [...sentence.mentions, ...sentence.triplets.flatMap(({ head, tail }) => [head, tail])];
  const offered: Mention[] = [];
  for (const mention of explored.flatMap((each) => mentionsOf(sentence, each))) {
    if (offered.length < MAX_OFFERED && isNew(mention, listed) && isNew(mention, offered)) offered.push(mention);
  }
  return { ...sentence, mentions: [...sentence.mentions, ...offered] };
}

function isNew({ spans }: Phrase, others: readonly Phrase[]): boolean {
  return !others.some((other) => spansKey(other.spans) === spansKey(spans));
}

/** The head and tail of a labelled triplet, as provisional mentions. */
function mentionsOf(sentence: Sentence, explored: Explored): Mention[] {
  if (!("label" in explored)) return [];
  const { head, tail } = statementOf(sentence, explored);
  const suggested = { status: "suggested", origin: "model", provisional: true } as const;
  return [
    { ...head, type: explored.headType, ...suggested },
    { ...tail, type: explored.tailType, ...suggested },
  ];
}

/** The labels that a person took off a triplet. Unlike a change of words, that leaves no rejected triplet behind. */
export function formerLabels({ history = [] }: Triplet): string[] {
  return history.flatMap(({ action, before }) => (action !== "swap" && before?.label ? [before.label] : []));
}

/** Whether a triplet makes a suggestion needless. */
export function answers(triplet: Triplet, suggestion: Statement, labels: readonly Label[]): boolean {
  if (suggestion.relation) return wordsKey(triplet) === wordsKey(suggestion);
  const joins = (head: Phrase, tail: Phrase): boolean =>
    spansKey(triplet.head.spans) === spansKey(head.spans) && spansKey(triplet.tail.spans) === spansKey(tail.spans);
  const { head, tail, label } = suggestion;
  if (triplet.label !== label && !formerLabels(triplet).includes(label!)) return false;
  return joins(head, tail) || (joins(tail, head) && labels.some(({ name, symmetric }) => symmetric && name === label));
}
