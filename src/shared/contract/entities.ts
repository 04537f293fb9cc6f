import { oc, type } from "@orpc/contract";
import { z } from "zod";
import { Entity, type Term } from "../entity.ts";
import { Spans } from "../phrase.ts";
import { Name } from "../schema.ts";
import { job } from "./job.ts";
import { type Page, Paging, SentenceKey, type Update } from "./views.ts";

export const MentionKey = z.object({ sentence: SentenceKey, spans: Spans.min(1) });
export type MentionKey = z.infer<typeof MentionKey>;

export interface MentionView extends MentionKey {
  readonly text: string;
  readonly entity?: Entity;
}

export interface EntityView extends Entity {
  readonly mentions: number;
}

/** Mentions of one document that seem to name one thing. To agree, pass them to `link`, with `entity` if there is one. */
export interface MergeProposal {
  readonly name: string;
  readonly mentions: MentionView[];
  /** The one entity of the project that fits them. */
  readonly entity?: Entity;
}

/** Each call that changes entities is one undo step. */
export const entities = {
  /** The most mentioned first. `name` searches names, aliases and external ids. */
  list: oc.input(Paging.extend({ name: z.string().optional() })).output(type<Page<EntityView>>()),
  mentions: oc.input(Paging.extend({ entity: z.string() })).output(type<Page<MentionView>>()),
  /**
   * Gives mentions the entity with the id `entity`, or the one with `externalId`, or else a new one, which is also how
   * an entity is split. Passing a term match's `type` and `externalId` accepts it.
   */
  link: oc
    .input(
      z.object({
        mentions: z.array(MentionKey).min(1),
        entity: z.string().optional(),
        externalId: z.string().optional(),
        type: Name.optional(),
      }),
    )
    .output(type<Update>()),
  unlink: oc.input(z.object({ mentions: z.array(MentionKey).min(1) })).output(type<Update>()),
  /** Changes name, aliases and external id. */
  put: oc.input(Entity).output(type<Update>()),
  merge: oc.input(z.object({ entities: z.array(z.string()).min(1), into: z.string() })).output(job<Update>()),
  /** Name variants in the document of this sentence. A name that fits two people is proposed for neither. */
  proposals: oc.input(z.object({ sentence: SentenceKey })).output(type<MergeProposal[]>()),
  /** Other entities whose names are variants of this one's, and that no external id tells apart from it. */
  similar: oc.input(z.object({ entity: z.string() })).output(type<EntityView[]>()),
  /** Earlier mentions that a pronoun may stand for, the likeliest first. */
  antecedents: oc.input(MentionKey).output(type<MentionView[]>()),
};

export const terms = {
  list: oc.input(Paging).output(type<Page<Term>>()),
  /** Replaces the list with rows of term, type and id, separated by tabs or commas. Empty text clears it. */
  set: oc.input(z.object({ text: z.string() })).output(type<Update>()),
};

export interface GraphNode {
  readonly id: string;
  readonly name: string;
  /** Absent for mentions without an entity, which share a node when their text is the same. */
  readonly entity?: string;
  /** How many accepted triplets it is in. */
  readonly triplets: number;
}

export interface GraphEdge {
  /** Node ids. */
  readonly head: string;
  readonly tail: string;
  /** The label, or else the relation phrase. */
  readonly name: string;
  readonly symmetric: boolean;
  readonly count: number;
  /** The keys of the first twenty sentences that state it. */
  readonly sentences: string[];
}

export interface Graph {
  readonly nodes: GraphNode[];
  readonly edges: GraphEdge[];
  /** Some edges were left out, the rarest first. */
  readonly truncated: boolean;
}

/** The accepted triplets as a graph. An entity's node id is `entity:` and its id. */
export const graph = {
  /** Nodes to start from, the best connected first. */
  nodes: oc.input(Paging.extend({ name: z.string().optional() })).output(type<Page<GraphNode>>()),
  around: oc
    .input(z.object({ node: z.string(), depth: z.int().min(1).max(3), maxEdges: z.int().min(1).max(2000) }))
    .output(type<Graph>()),
};
