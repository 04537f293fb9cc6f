import type { Graph, GraphEdge, GraphNode } from "../../../shared/contract/entities.ts";
import { fold } from "../../../shared/fold.ts";
import { spansKey } from "../../../shared/phrase.ts";
import { outlinesOf, type SentenceOutline, type TripletOutline } from "../../project/outline.ts";
import { keyOf } from "../../project/shard.ts";
import type { Snapshot } from "../../project/snapshot.ts";
import { isPronoun } from "../../text/names.ts";
import { isCalled, linkedMentions } from "./catalog.ts";

const MAX_EDGE_SENTENCES = 20;

type Mutable<Value> = { -readonly [Key in keyof Value]: Value[Key] };
type Visitor = (head: string, tail: string, triplet: TripletOutline, key: () => string) => void;

/** The graph of a snapshot's accepted triplets. A triplet without a tail is no edge. */
export class TripletGraph {
  readonly #snapshot: Snapshot;
  readonly #signal: AbortSignal | undefined;
  /** Entity ids by document and spans. */
  readonly #links = new Map<string, string>();
  readonly #nodes = new Map<string, Mutable<GraphNode>>();

  private constructor(snapshot: Snapshot, signal: AbortSignal | undefined) {
    this.#snapshot = snapshot;
    this.#signal = signal;
  }

  static async of(snapshot: Snapshot, signal?: AbortSignal): Promise<TripletGraph> {
    const graph = new TripletGraph(snapshot, signal);
    for await (const { document, spans, entity } of linkedMentions(snapshot, signal)) {
      graph.#links.set(`${document}:${spansKey(spans)}`, entity);
    }
    await graph.#visit((head, tail, triplet) => {
      graph.#node(head, triplet.head).triplets++;
      if (tail !== head) graph.#node(tail, triplet.tail).triplets++;
    });
    return graph;
  }

  /** The best connected first. */
  nodes(name = ""): GraphNode[] {
    const needle = fold(name);
    const isMatch = (node: GraphNode): boolean => {
      const entity = this.#snapshot.state.entities.get(node.entity ?? "");
      return entity ? isCalled(entity, needle) : fold(node.name).includes(needle);
    };
    return [...this.#nodes.values()].filter((node) => !needle || isMatch(node)).sort((a, b) => b.triplets - a.triplets);
  }

  async around(centre: string, depth: number, maxEdges: number): Promise<Graph> {
    const edges: GraphEdge[] = [];
    const expanded = new Set<string>();
    const reached = new Set([centre]);
    let truncated = false;
    for (let level = 0; level < depth && !truncated; level++) {
      const frontier = reached.difference(expanded);
      const found = await this.#edges(
        (...ends) => ends.some((id) => frontier.has(id)) && !ends.some((id) => expanded.has(id)),
      );
      truncated = edges.length + found.length > maxEdges;
      edges.push(...found.slice(0, maxEdges - edges.length));
      for (const id of frontier) expanded.add(id);
      for (const { head, tail } of edges) reached.add(head).add(tail);
    }
    return { nodes: [...reached].map((id) => this.#node(id, id)), edges, truncated };
  }

  /** The most often stated first. */
  async #edges(isWanted: (head: string, tail: string) => boolean): Promise<GraphEdge[]> {
    const { labels } = this.#snapshot.state.settings.schema;
    const symmetricLabels = new Set<string | undefined>(
      labels.filter((label) => label.symmetric).map(({ name }) => name),
    );
    const edges = new Map<string, Mutable<GraphEdge>>();
    await this.#visit((head, tail, { label, relation = "" }, key) => {
      if (!isWanted(head, tail)) return;
      const symmetric = symmetricLabels.has(label);
      const ends = symmetric ? [head, tail].sort() : [head, tail];
      const id = JSON.stringify([...ends, label ?? [fold(relation)]]);
      const edge = edges.get(id) ?? { head, tail, name: label ?? relation, symmetric, count: 0, sentences: [] };
      edges.set(id, edge);
      edge.count++;
      if (edge.sentences.length < MAX_EDGE_SENTENCES && edge.sentences.at(-1) !== key()) edge.sentences.push(key());
    });
    return [...edges.values()].sort((a, b) => b.count - a.count);
  }

  async #visit(visitor: Visitor): Promise<void> {
    for await (const [shard, outline] of outlinesOf(this.#snapshot, { signal: this.#signal })) {
      for (const sentence of outline) {
        const key = (): string => keyOf(shard.id, { document: sentence.header.id, start: sentence.start });
        for (const triplet of sentence.triplets) {
          if (triplet.status !== "accepted" || !triplet.tail) continue;
          visitor(this.#idOf(sentence, triplet, 0), this.#idOf(sentence, triplet, 1), triplet, key);
        }
      }
    }
  }

  #idOf({ header, start }: SentenceOutline, triplet: TripletOutline, end: 0 | 1): string {
    const entity = triplet.spans && this.#links.get(`${header.id}:${spansKey(triplet.spans[end])}`);
    if (entity) return `entity:${entity}`;
    const text = end === 0 ? triplet.head : triplet.tail;
    // One "she" is not another.
    return isPronoun(text) ? `pronoun:${header.id}:${start}:${fold(text)}` : `text:${fold(text)}`;
  }

  #node(id: string, text: string): Mutable<GraphNode> {
    let node = this.#nodes.get(id);
    if (!node) {
      const entity = id.startsWith("entity:")
        ? this.#snapshot.state.entities.get(id.slice("entity:".length))
        : undefined;
      node = { id, name: entity?.name ?? text, entity: entity?.id, triplets: 0 };
      this.#nodes.set(id, node);
    }
    return node;
  }
}
