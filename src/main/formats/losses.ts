import type { AnnotatedDocument } from "../../shared/document.ts";
import type { Attributes } from "../../shared/schema.ts";
import type { Triplet } from "../../shared/triplet.ts";
import { UNLABELLED } from "./builder.ts";
import type { Writing } from "./writing.ts";

/** What a format can hold, besides labels between two spans of one sentence. */
export interface Holds {
  readonly types?: true;
  /** Every entity, or only its external id. */
  readonly entities?: true | "external";
  /** Every attribute, or those of some names. */
  readonly attributes?: true | readonly string[];
  readonly metadata?: true;
  /** A relation phrase as well as a label. */
  readonly phrases?: true;
  /** Mentions outside any triplet. */
  readonly mentions?: true;
  /** Every status, or suggestions apart from accepted triplets. */
  readonly status?: true | "suggested";
  readonly annotators?: true;
  readonly discontinuous?: true;
  /** Triplets that reach over several sentences. */
  readonly crossing?: true;
  /** The text as it is, and not just its tokens. */
  readonly spacing?: true;
}

/** What the annotation tools hold: the text as it is, with typed spans and links between any two. */
export const SPANS_AND_LINKS: Holds = { types: true, metadata: true, mentions: true, crossing: true, spacing: true };

/** What a format with a field for each detail of a triplet holds. */
export const EVERY_DETAIL: Holds = {
  ...SPANS_AND_LINKS,
  attributes: true,
  phrases: true,
  status: true,
  annotators: true,
};

/** Counts the details of a document that a format drops, while it keeps the triplets that they belong to. */
export function countDroppedDetails(writing: Writing, holds: Holds, document: AnnotatedDocument): void {
  const { header, sentences, entities } = document;
  const lose = (isLost: unknown, what: string): void => writing.lose(what, isLost ? 1 : 0);
  const holdsAll = (attributes: Attributes): boolean =>
    Object.keys(attributes).every((name) => holds.attributes === true || holds.attributes?.includes(name));
  lose(!holds.metadata && header.metadata, "Documents lose their metadata");
  lose(!holds.spacing && !header.tokenised, "Documents are cut into tokens, and lose their spacing");
  const lostEntities = entities.filter(({ externalId }) => holds.entities !== "external" || !externalId);
  if (holds.entities !== true) writing.lose("Entities are left out, while their mentions stay", lostEntities.length);
  for (const { note, flagged, mentions, triplets } of sentences) {
    lose(note ?? flagged, "Sentences lose their note or flag");
    for (const { type, attributes } of mentions) {
      lose(!holds.types && type, "Mentions lose their type");
      lose(attributes && !holdsAll(attributes), "Mentions lose their attributes");
    }
    for (const { label, relation, attributes, history, status } of triplets) {
      lose(attributes && !holdsAll(attributes), "Triplets lose their attributes");
      lose(!holds.annotators && history, "Triplets lose who decided on them");
      lose(!holds.status && status === "suggested", "Suggestions are written as if they were accepted");
      lose(!holds.phrases && label && relation, "Triplets keep their label and lose their relation phrase");
      lose(
        !holds.phrases && !label && relation?.text !== UNLABELLED,
        "Triplets have no label, so their relation phrase is written as one",
      );
    }
  }
}

/** Whether a triplet's status lets it into a format. If not, that is counted. */
export function admitsStatus(writing: Writing, holds: Holds, { status }: Triplet): boolean {
  if (status !== "rejected" || holds.status === true) return true;
  writing.lose("Rejected triplets are left out");
  return false;
}
