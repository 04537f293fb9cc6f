import type { Status } from "../../shared/decision.ts";
import type { AnnotatedDocument } from "../../shared/document.ts";
import type { Entity } from "../../shared/entity.ts";
import type { Mention } from "../../shared/mention.ts";
import { type Phrase, phraseAt, spansKey } from "../../shared/phrase.ts";
import { type Attributes, Name } from "../../shared/schema.ts";
import type { Sentence } from "../../shared/sentence.ts";
import type { Span } from "../../shared/span.ts";
import type { Triplet } from "../../shared/triplet.ts";
import { idOf } from "../text/ids.ts";
import { assemble, type DocumentParts, statementKey } from "./assemble.ts";
import { fieldsOf } from "./json-records.ts";
import { type Namer, type PendingDocument, RecordFault } from "./reading.ts";

/** The type that an export gives to a mention without one, where the format demands it. */
export const UNTYPED = "UNTYPED";

/** The implied relation of a link that has no label. */
export const UNLABELLED = "is related to";

/** Carries a document's name through the formats that keep metadata but have no names. */
export const NAME_KEY = "document_name";

export interface Outset extends Partial<Omit<DocumentParts, "triplets" | "mentions" | "entities">> {
  readonly text: string;
  /** Other records may have the same text, and say more about the same document. */
  readonly isPart?: boolean;
}

export interface MentionDetails {
  readonly type?: string | null;
  readonly entity?: Entity;
  readonly attributes?: Attributes;
  readonly status?: Status;
}

type TripletDetails = Pick<Triplet, "head" | "tail"> & Partial<Triplet>;

/** Gathers what a record of another tool says about one text. Offsets count UTF-16 code units. */
export class DocumentBuilder implements PendingDocument {
  readonly text: string;
  readonly problems: string[] = [];
  /** Set if the record lists every triplet of its text. */
  reviewed: Sentence["reviewed"];
  readonly #outset: Outset;
  readonly #mentions = new Map<string, Mention>();
  readonly #triplets = new Map<string, Triplet>();
  readonly #entities = new Map<string, Entity>();
  #lacksTriplets = false;

  constructor(outset: Outset) {
    this.text = outset.text;
    const name = outset.metadata?.[NAME_KEY];
    const isNamed = typeof name === "string" && name !== "";
    this.#outset = isNamed
      ? { ...outset, name, metadata: fieldsOf(outset.metadata!, (key) => key !== NAME_KEY) }
      : outset;
  }

  /** The builder of the record before, if that began the same document, or else a new one. */
  static continuing(open: PendingDocument | undefined, outset: Outset): DocumentBuilder {
    return open instanceof DocumentBuilder && open.began(outset) ? open : new DocumentBuilder(outset);
  }

  protected began({ text, name, metadata }: Outset): boolean {
    const own = this.#outset;
    return text === own.text && name === own.name && JSON.stringify(metadata) === JSON.stringify(own.metadata);
  }

  phrase(spans: readonly Span[]): Phrase {
    return phraseAt({ text: this.text, start: 0 }, spans);
  }

  /** Spans that are listed again stay one mention, with the first type and entity. */
  addMention(spans: readonly Span[], details: MentionDetails = {}): Phrase {
    const phrase = this.phrase(spans);
    const key = spansKey(phrase.spans);
    const known = this.#mentions.get(key);
    const type = details.type?.trim() && details.type !== UNTYPED ? checkedName(details.type) : undefined;
    const entity = known?.entity ?? details.entity?.id;
    const quoted = (): string => JSON.stringify(phrase.text);
    if (known?.type && type && type !== known.type) {
      this.problems.push(`${quoted()} has the type ${known.type}, so its second type ${type} is left out.`);
    }
    if (details.entity && details.entity.id !== entity) {
      this.problems.push(`${quoted()} is listed under two entities, and stays with the first.`);
    } else if (details.entity) {
      this.#entities.set(details.entity.id, details.entity);
    }
    this.#mentions.set(key, {
      text: phrase.text,
      spans: phrase.spans,
      type: known?.type ?? type,
      entity,
      attributes:
        checkedAttributes(details.attributes && { ...known?.attributes, ...details.attributes }) ?? known?.attributes,
      status: known?.status === "accepted" ? "accepted" : (details.status ?? "accepted"),
      origin: "import",
    });
    return phrase;
  }

  /** A triplet that is listed again stays one, with the decisions of both. */
  addTriplet(details: TripletDetails): void {
    const label = details.label?.trim() ? checkedName(details.label) : undefined;
    const relation = details.relation ?? (label ? undefined : { text: UNLABELLED, spans: [] });
    const attributes = checkedAttributes(details.attributes);
    const {
      id = "",
      head,
      tail,
      status = "accepted",
      origin = "import",
      confidence,
      extractor,
      rule,
      history,
    } = details;
    const triplet = {
      id,
      head,
      relation,
      tail,
      label,
      status,
      origin,
      confidence,
      extractor,
      rule,
      attributes,
      history,
    };
    const key = statementKey(triplet);
    const known = this.#triplets.get(key);
    if (!known) this.#triplets.set(key, triplet);
    else if (known.history && triplet.history) known.history.push(...triplet.history);
    else
      this.problems.push(
        `the triplet from "${triplet.head.text}" to "${triplet.tail.text}" repeats, and is kept once.`,
      );
  }

  /** Reports a triplet that cannot be taken. The text then does not count as reviewed. */
  loseTriplet(problem: string): void {
    this.problems.push(`${problem} The relation is left out.`);
    this.#lacksTriplets = true;
  }

  async finish(namer: Namer, signal?: AbortSignal): Promise<AnnotatedDocument> {
    const {
      text,
      isPart,
      name = isPart ? idOf(text) : namer.next(text),
      bounds,
      metadata,
      tokenised,
      pageStarts,
    } = this.#outset;
    const [triplets, mentions, entities] = [
      [...this.#triplets.values()],
      [...this.#mentions.values()],
      [...this.#entities.values()],
    ];
    const document = await assemble(
      { name, text, bounds, metadata, tokenised, pageStarts, triplets, mentions, entities },
      signal,
    );
    if (this.reviewed && !this.#lacksTriplets) {
      for (const sentence of document.sentences) sentence.reviewed = this.reviewed;
    }
    return document;
  }
}

function checkedName(name: string): string {
  const trimmed = name.trim();
  if (trimmed && trimmed.length <= Name.maxLength!) return trimmed;
  throw new RecordFault(
    `the name ${JSON.stringify(name.slice(0, 40))} must have from 1 to ${Name.maxLength} characters.`,
  );
}

function checkedAttributes(attributes: Attributes | undefined): Attributes | undefined {
  const entries = attributes ? Object.entries(attributes) : [];
  return entries.length > 0
    ? Object.fromEntries(entries.map(([name, value]) => [checkedName(name), value]))
    : undefined;
}

/** An entity of a knowledge base, which is the same in every document. */
export function knownEntity(externalId: string, name: string): Entity {
  return { id: idOf("entity", externalId), name: name || externalId, aliases: [], externalId };
}

/** A score, if it can serve as a confidence. */
export function confidenceOf(score: number | null | undefined): number | undefined {
  return typeof score === "number" && score >= 0 && score <= 1 ? score : undefined;
}
