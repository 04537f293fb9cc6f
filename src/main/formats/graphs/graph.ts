import type { Status } from "../../../shared/decision.ts";
import { type AnnotatedDocument, pageAt } from "../../../shared/document.ts";
import type { Entity } from "../../../shared/entity.ts";
import { fold } from "../../../shared/fold.ts";
import { type Phrase, spansKey } from "../../../shared/phrase.ts";
import type { Attributes } from "../../../shared/schema.ts";
import type { Sentence } from "../../../shared/sentence.ts";
import { idOf } from "../../text/ids.ts";
import { nodeKey } from "../../text/names.ts";
import { admitsStatus, countDroppedDetails } from "../losses.ts";
import { mentionsByKey } from "../plain-document.ts";
import type { Output, PartWriter, Writing } from "../writing.ts";

export interface GraphNode {
  /** Letters and digits, and the same in every export. */
  readonly id: string;
  readonly name: string;
  readonly entity?: Entity;
  types: readonly string[];
}

export interface SourceSentence {
  readonly text: string;
  readonly document: string;
  readonly page?: number;
}

/** All the triplets that say the same of two nodes. */
export interface GraphEdge {
  readonly head: GraphNode;
  readonly tail: GraphNode;
  /** A label, or else a relation phrase. */
  readonly name: string;
  readonly status: Status;
  readonly attributes?: Attributes;
  readonly sources: SourceSentence[];
}

export interface Graph {
  readonly nodes: Iterable<GraphNode>;
  readonly edges: Iterable<GraphEdge>;
}

const HOLDS = {
  types: true,
  entities: true,
  attributes: true,
  phrases: true,
  status: "suggested",
  spacing: true,
} as const;

/** Gathers documents into a graph, which `write` gets at the end. A mention without an entity is known by its words. */
export function graphWriter(writing: Writing, write: (graph: Graph) => Generator<Output>): PartWriter {
  const nodes = new Map<string, GraphNode>();
  const edges = new Map<string, GraphEdge>();

  function add(document: AnnotatedDocument): Output[] {
    countDroppedDetails(writing, HOLDS, document);
    const { header, sentences } = document;
    const entities = new Map(document.entities.map((entity) => [entity.id, entity]));
    const mentions = mentionsByKey(document);

    function nodeOf({ text, spans }: Phrase, sentence: Sentence): GraphNode {
      const { type, entity: id } = mentions.get(spansKey(spans)) ?? {};
      const entity = id === undefined ? undefined : entities.get(id);
      const key = nodeKey(text, entity?.id, sentence);
      let node = nodes.get(key);
      if (!node)
        nodes.set(key, (node = { id: `n${idOf(key).slice(0, 16)}`, name: entity?.name ?? text, entity, types: [] }));
      if (type && !node.types.includes(type)) node.types = [...node.types, type];
      return node;
    }

    for (const sentence of sentences) {
      const source = { text: sentence.text, document: header.name, page: pageAt(header, sentence.start) };
      for (const triplet of sentence.triplets.filter((candidate) => admitsStatus(writing, HOLDS, candidate))) {
        const { label, relation, status, attributes } = triplet;
        if (!triplet.tail.text) {
          writing.lose("Triplets are left out, as they have no tail");
          continue;
        }
        if (label && relation) writing.lose("Triplets keep their label and lose their relation phrase");
        const [head, tail] = [nodeOf(triplet.head, sentence), nodeOf(triplet.tail, sentence)];
        const name = label ?? fold(relation!.text);
        const ends =
          label && writing.label(label).symmetric && tail.id < head.id ? tail.id + head.id : head.id + tail.id;
        const key = `${ends}${status}${attributes ? JSON.stringify(attributes) : ""} ${name}`;
        const known = edges.get(key);
        if (known?.sources.at(-1) === source) {
          writing.lose("Triplets are left out, as their sentence states the same edge twice");
          continue;
        }
        if (!known)
          edges.set(key, {
            head,
            tail,
            name: label ?? relation!.text.toLowerCase(),
            status,
            attributes,
            sources: [source],
          });
        else known.sources.push(source);
        writing.count(label);
      }
    }
    return [];
  }

  return { add, close: () => write({ nodes: nodes.values(), edges: edges.values() }) };
}

/** Words of letters and digits joined by "_", which needs no quoting in Turtle or Cypher. */
export function identifier(name: string): string {
  const words = name.normalize("NFKC").match(/[[\p{L}\d]--[\u{10000}-\u{10FFFF}]]+/gv) ?? [];
  return words
    .join("_")
    .slice(0, 100)
    .replace(/^(?=\d|$)/, "_");
}
