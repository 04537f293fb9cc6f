import { TercetError } from "../error.ts";
import { IMPLIED_RELATION } from "../extraction.ts";
import { type Phrase, spansKey, tidySpans } from "../phrase.ts";
import { endOfGap, type Sentence } from "../sentence.ts";
import type { Span } from "../span.ts";
import { spansOf, type Triplet } from "../triplet.ts";
import type { Action, BulkAction } from "./action.ts";
import { checkAttribute, withAttribute } from "./attributes.ts";
import type { Editor } from "./editor.ts";
import { changeMention, usersOf } from "./mention-edits.ts";
import { chosenPhrase, mentionAt, type Passage, withoutMention, withSentence } from "./passage.ts";
import { join, review, split } from "./sentence-edits.ts";
import { add, decided, remove, revise, setAttributes, setStatus, storeRelabelled } from "./triplet-edits.ts";

type TripletAction = Extract<Action, { triplet: string }>;
type MentionAction = Extract<Action, { spans: unknown }>;

/** How the undo history names each action. */
export const DESCRIPTIONS: Record<Action["kind"], string> = {
  accept: "Accept a triplet",
  reject: "Reject a triplet",
  add: "Add a triplet",
  revise: "Change a span",
  swap: "Swap head and tail",
  relabel: "Change a label",
  "set-attribute": "Set an attribute",
  remove: "Delete a triplet",
  "put-mention": "Change a mention",
  "move-mention": "Move a mention",
  "remove-mention": "Delete a mention",
  "reject-mention": "Reject a mention",
  review: "Review a sentence",
  unreview: "Reopen a sentence",
  note: "Change a note",
  flag: "Change a flag",
  split: "Split a sentence",
  join: "Join two sentences",
};

/** The spans that the passage must cover for an action at this sentence. */
export function reachOf(sentence: Sentence, action?: Action): Span[] {
  const reach: Span[] = [[sentence.start, endOfGap(sentence)], ...sentence.triplets.flatMap(spansOf)];
  if (action?.kind === "join") reach.push([endOfGap(sentence), endOfGap(sentence) + 1]);
  if (action?.kind === "add" || action?.kind === "revise") {
    reach.push(...(action.head ?? []), ...(action.relation ?? []), ...(action.tail ?? []));
  }
  if (action && "spans" in action) reach.push(...action.spans, ...("to" in action ? action.to : []));
  return reach;
}

export function findTriplet(sentence: Sentence, id: string): Triplet {
  const triplet = sentence.triplets.find((candidate) => candidate.id === id);
  if (!triplet) throw new TercetError("not-found", "That triplet is no longer in this sentence.");
  return triplet;
}

/** Applies an action at one sentence of a passage. `triplet` is the id of the one that it added or changed. */
export function applyAction(
  passage: Passage,
  sentence: Sentence,
  action: Action,
  editor: Editor,
): { passage: Passage; triplet?: string } {
  if ("triplet" in action) {
    const triplet = findTriplet(sentence, action.triplet);
    return { passage: applyToTriplet(passage, triplet, action, editor), triplet: triplet.id };
  }
  if ("spans" in action) return { passage: applyToMention(passage, action, editor) };
  switch (action.kind) {
    case "add": {
      const head = chosenPhrase(passage, action.head);
      const tail = chosenPhrase(passage, action.tail);
      const relation = chosenRelation(passage, action.relation);
      const [result, triplet] = add(passage, { head, relation, tail, label: action.label }, editor);
      return { passage: result, triplet };
    }
    case "review":
      return { passage: review(passage, sentence, action, editor) };
    case "unreview":
      return { passage: withSentence(passage, sentence, { reviewed: undefined, suggestedBy: undefined }) };
    case "note":
      return { passage: withSentence(passage, sentence, { note: action.note.trim() || undefined }) };
    case "flag":
      return { passage: withSentence(passage, sentence, { flagged: action.flagged || undefined }) };
    case "split":
      return { passage: split(passage, sentence, action.at) };
    case "join":
      return { passage: join(passage, sentence) };
  }
}

/** Unlike relabelling a single triplet, this leaves the status as it is: nobody has read the sentence. */
export function applyBulkAction(passage: Passage, triplet: Triplet, action: BulkAction, editor: Editor): Passage {
  if (action.kind !== "relabel") return setStatus(passage, triplet, action.kind, editor);
  const label = action.label ?? undefined;
  if (label === triplet.label || (label === undefined && !triplet.relation)) return passage;
  return storeRelabelled(passage, decided(triplet, "relabel", { label }, editor), editor);
}

function chosenRelation(passage: Passage, spans: readonly Span[] | null): Phrase | undefined {
  if (spans === null) return undefined;
  return spans.length > 0 ? chosenPhrase(passage, spans) : { text: IMPLIED_RELATION, spans: [] };
}

function swapped({ head, tail }: Triplet): Pick<Triplet, "head" | "tail"> {
  if (tail.spans.length === 0) throw new TercetError("bad-input", "This triplet has no tail to swap with its head.");
  return { head: tail, tail: head };
}

function applyToTriplet(passage: Passage, triplet: Triplet, action: TripletAction, editor: Editor): Passage {
  switch (action.kind) {
    case "accept":
    case "reject":
      return setStatus(passage, triplet, action.kind, editor);
    case "revise": {
      const head = action.head ? chosenPhrase(passage, action.head) : triplet.head;
      const tail = action.tail ? chosenPhrase(passage, action.tail) : triplet.tail;
      const relation = action.relation === undefined ? triplet.relation : chosenRelation(passage, action.relation);
      return revise(passage, triplet, "revise", { head, relation, tail, label: action.label ?? triplet.label }, editor);
    }
    case "swap":
      return revise(passage, triplet, "swap", swapped(triplet), editor);
    case "relabel": {
      const label = action.label ?? undefined;
      if (action.swap) return revise(passage, triplet, "swap", { ...swapped(triplet), label }, editor);
      return storeRelabelled(passage, decided(triplet, "relabel", { label, status: "accepted" }, editor), editor);
    }
    case "set-attribute":
      checkAttribute(editor.schema, "triplet", action);
      return setAttributes(passage, triplet, withAttribute(triplet.attributes, action.name, action.value), editor);
    case "remove":
      return remove(passage, triplet, editor);
  }
}

function applyToMention(passage: Passage, action: MentionAction, editor: Editor): Passage {
  const spans = tidySpans(action.spans);
  switch (action.kind) {
    case "put-mention": {
      let { type, attributes } = mentionAt(passage, spans) ?? {};
      if (action.type !== undefined) type = action.type ?? undefined;
      if (action.attribute) {
        checkAttribute(editor.schema, "mention", action.attribute);
        attributes = withAttribute(attributes, action.attribute.name, action.attribute.value);
      }
      return changeMention(passage, spans, { type, attributes }, editor);
    }
    case "move-mention":
      return moveMention(passage, chosenPhrase(passage, spans), chosenPhrase(passage, action.to), editor);
    case "remove-mention":
      return withoutMention(passage, spans);
    case "reject-mention":
      return changeMention(passage, spans, { status: "rejected", entity: undefined }, editor);
  }
}

function moveMention(passage: Passage, from: Phrase, to: Phrase, editor: Editor): Passage {
  const moved = (phrase: Phrase): Phrase => (spansKey(phrase.spans) === spansKey(from.spans) ? to : phrase);
  const mention = mentionAt(passage, from.spans);
  let result = withoutMention(passage, from.spans);
  if (mention && mentionAt(result, to.spans)) throw new TercetError("bad-input", "There is a mention there already.");
  if (mention) result = changeMention(result, to.spans, { ...mention, ...to }, editor);
  for (const triplet of usersOf(passage, from.spans).filter(({ status }) => status === "accepted")) {
    result = revise(result, triplet, "revise", { head: moved(triplet.head), tail: moved(triplet.tail) }, editor);
  }
  return result;
}
