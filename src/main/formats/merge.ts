import type { AnnotatedDocument, DocumentHeader } from "../../shared/document.ts";
import { homeOf } from "../../shared/edits/passage.ts";
import type { Mention } from "../../shared/mention.ts";
import { spansKey } from "../../shared/phrase.ts";
import { endOfGap, type Sentence } from "../../shared/sentence.ts";
import type { Span } from "../../shared/span.ts";
import { spansOf, type Triplet, wordsKey } from "../../shared/triplet.ts";
import { coverage, statementKey, tripletId } from "./assemble.ts";
import { mentionsByKey, mentionsOf, tripletsOf } from "./plain-document.ts";

export interface Merged {
  /** The same object if the other had nothing to add. */
  readonly document: AnnotatedDocument;
  /** How many triplets were added, or took the place of a suggestion. */
  readonly triplets: number;
  /** How many of the other's triplets were there already. */
  readonly repeats: number;
  /** How many triplets and mentions the other has with another status, label, type or attribute. They stay as they are. */
  readonly conflicts: number;
}

/**
 * Adds to a document what another with the same text says. Nothing that was decided changes: only a suggestion gives
 * way. The document keeps its own sentences.
 */
export function merge(document: AnnotatedDocument, other: AnnotatedDocument): Merged {
  const changed = new Map<Sentence, Sentence>();
  /** The copy of a sentence that takes its changes. */
  function copyOf(sentence: Sentence): Sentence {
    if (!changed.has(sentence))
      changed.set(sentence, { ...sentence, triplets: [...sentence.triplets], mentions: [...sentence.mentions] });
    return changed.get(sentence)!;
  }
  const { sentences } = document;
  let [triplets, repeats, conflicts] = [0, 0, 0];

  const [byStatement, byId] = [new Map<string, Triplet>(), new Map<string, Triplet>()];
  for (const triplet of tripletsOf(document)) {
    byStatement.set(statementKey(triplet), triplet);
    byId.set(triplet.id, triplet);
  }
  for (const triplet of tripletsOf(other)) {
    const key = statementKey(triplet);
    const known = byStatement.get(key);
    const namesake = byId.get(triplet.id);
    if (known && !givesWay(known, triplet)) {
      if (differs(known, triplet)) conflicts++;
      else repeats++;
      continue;
    }
    // A triplet that was imported and then corrected keeps its id, and must not come back as it was.
    if (!known && namesake && isCorrected(namesake)) continue;
    // Nor must one whose label has been renamed.
    if (!known && namesake && wordsKey(namesake) === wordsKey(triplet) && namesake.label !== triplet.label) {
      conflicts++;
      continue;
    }
    const added = {
      ...triplet,
      id: known?.id ?? (namesake ? tripletId(document.header.id, triplet, byId) : triplet.id),
    };
    const home = copyOf(homeOf(sentences, spansOf(triplet)));
    home.triplets = [...home.triplets.filter((kept) => kept !== known), added];
    byStatement.set(key, added);
    byId.set(added.id, added);
    triplets++;
  }

  const mentions = mentionsByKey(document);
  for (const mention of mentionsOf(other)) {
    const known = mentions.get(spansKey(mention.spans));
    const united = known ? unite(known, mention) : mention;
    if (mention.type && united.type !== mention.type) conflicts++;
    if (united === known) continue;
    const home = copyOf(homeOf(sentences, mention.spans));
    home.mentions = [...home.mentions.filter((kept) => kept !== known), united];
  }

  const unreviewed = sentences.filter((sentence) => !sentence.reviewed);
  const reviewed = unreviewed.length > 0 ? other.sentences.filter((sentence) => sentence.reviewed) : [];
  const isReviewed = coverage(reviewed.map((sentence): Span => [sentence.start, endOfGap(sentence)]));
  for (const sentence of unreviewed) {
    const span: Span = [sentence.start + sentence.text.search(/\S|$/), sentence.start + sentence.text.trimEnd().length];
    if (!isReviewed(span)) continue;
    const copy = copyOf(sentence);
    copy.reviewed = homeOf(reviewed, [span]).reviewed;
    // A review answers every open suggestion of this project's extractor.
    copy.triplets = copy.triplets.filter(({ provisional }) => !provisional);
    copy.mentions = copy.mentions.filter(({ provisional, status }) => !provisional || status !== "suggested");
  }
  for (const { start, note, flagged } of other.sentences) {
    const home = homeOf(sentences, [[start, start + 1]]);
    if (note && home.note === undefined) copyOf(home).note = note;
    if (flagged && !home.flagged) copyOf(home).flagged = true;
  }

  const header = withMetadataOf(document.header, other.header);
  if (changed.size === 0 && header === document.header) return { document, triplets, repeats, conflicts };
  return {
    document: { ...document, header, sentences: sentences.map((sentence) => changed.get(sentence) ?? sentence) },
    triplets,
    repeats,
    conflicts,
  };
}

function givesWay(known: Triplet, imported: Triplet): boolean {
  return known.status === "suggested" && (imported.status !== "suggested" || known.provisional === true);
}

function differs(known: Triplet, { status, attributes = {} }: Triplet): boolean {
  if (status === "suggested") return false;
  return (
    status !== known.status || Object.entries(attributes).some(([name, value]) => known.attributes?.[name] !== value)
  );
}

function isCorrected({ history = [] }: Triplet): boolean {
  return history.some(({ action }) => action === "revise" || action === "swap" || action === "relabel");
}

/** The first, if the second adds nothing to it. */
function unite(known: Mention, imported: Mention): Mention {
  const [first, second] =
    known.status === "suggested" && imported.status !== "suggested" ? [imported, known] : [known, imported];
  // What was merely suggested must not become a part of something decided.
  if (second.status !== first.status) return first;
  const attributes = second.attributes ? { ...second.attributes, ...first.attributes } : first.attributes;
  const united = { ...first, type: first.type ?? second.type, entity: first.entity ?? second.entity, attributes };
  const count = (mention: Mention): number => Object.keys(mention.attributes ?? {}).length;
  return united.type === known.type && united.entity === known.entity && count(united) === count(known)
    ? known
    : united;
}

function withMetadataOf(header: DocumentHeader, { metadata = {} }: DocumentHeader): DocumentHeader {
  const added = Object.entries(metadata).filter(([key]) => !Object.hasOwn(header.metadata ?? {}, key));
  return added.length === 0 ? header : { ...header, metadata: { ...header.metadata, ...Object.fromEntries(added) } };
}
