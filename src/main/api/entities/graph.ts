import type { Graph, GraphEdge, GraphNode } from "../../../shared/contract/entities.ts";
import type { Page } from "../../../shared/contract/views.ts";
import { fold } from "../../../shared/fold.ts";
import { spansKey } from "../../../shared/phrase.ts";
import { outlinesOf, type SentenceOutline, type TripletOutline } from "../../project/outline.ts";
import { pageOf, type PageRequest } from "../../project/query.ts";
import { keyOf } from "../../project/shard.ts";
import type { Snapshot } from "../../project/snapshot.ts";
import type { State } from "../../project/state.ts";
import { nodeKey } from "../../text/names.ts";
import { isCalled, linkedMentions } from "./catalog.ts";

const MAX_EDGE_SENTENCES = 20;

interface Node extends Omit<GraphNode, "triplets"> {
  statements: Statement[];
}

/** An accepted triplet that has a tail. */
export interface Statement {
  readonly head: Node;
  readonly tail: Node;
  readonly triplet: TripletOutline;
  readonly sentence: SentenceOutline;
  readonly shard: number;
}

export interface TripletGraph {
  readonly state: State;
  readonly nodes: ReadonlyMap<string, Node>;
}

/** Browsing the graph makes call after call on the same state, and the first edit frees it. */
const graphs = new WeakMap<State, TripletGraph["nodes"]>();

export async function graphOf(snapshot: Snapshot, signal?: AbortSignal): Promise<TripletGraph> {
  const { state } = snapshot;
  const nodes = graphs.get(state) ?? (await buildNodes(snapshot, signal));
  graphs.set(state, nodes);
  return { state, nodes };
}

type EndKeys = (sentence: SentenceOutline, triplet: TripletOutline, end: 0 | 1) => { id: string; entity?: string };

/** Gives a function that says what a triplet's head (0) or tail (1) stands for. */
export async function endKeysOf(snapshot: Snapshot, signal: AbortSignal | undefined): Promise<EndKeys> {
  const links = new Map<string, string>();
  for await (const { document, spans, entity } of linkedMentions(snapshot, signal)) {
    links.set(`${document}:${spansKey(spans)}`, entity);
  }
  return ({ header, start }, triplet, end) => {
    const entity = triplet.spans && links.get(`${header.id}:${spansKey(triplet.spans[end])}`);
    return { id: nodeKey(end === 0 ? triplet.head : triplet.tail, entity, { document: header.id, start }), entity };
  };
}

async function buildNodes(snapshot: Snapshot, signal: AbortSignal | undefined): Promise<Map<string, Node>> {
  const keyOfEnd = await endKeysOf(snapshot, signal);
  const nodes = new Map<string, Node>();

  function nodeOf(sentence: SentenceOutline, triplet: TripletOutline, end: 0 | 1): Node {
    const text = end === 0 ? triplet.head : triplet.tail;
    const { id, entity } = keyOfEnd(sentence, triplet, end);
    let node = nodes.get(id);
    if (!node) {
      node = { id, name: snapshot.state.entities.get(entity ?? "")?.name ?? text, entity, statements: [] };
      nodes.set(id, node);
    }
    return node;
  }

  for await (const [{ id: shard }, outline] of outlinesOf(snapshot, { signal })) {
    for (const sentence of outline) {
      for (const triplet of sentence.triplets) {
        if (triplet.status !== "accepted" || !triplet.tail) continue;
        const [head, tail] = [nodeOf(sentence, triplet, 0), nodeOf(sentence, triplet, 1)];
        const statement = { head, tail, triplet, sentence, shard };
        // Most nodes have one statement, and an array that is pushed to reserves room for many.
        for (const node of head === tail ? [head] : [head, tail]) {
          if (node.statements.length === 0) node.statements = [statement];
          else node.statements.push(statement);
        }
      }
    }
  }
  return nodes;
}

function viewOf({ id, name, entity, statements }: Node): GraphNode {
  return { id, name, entity, triplets: statements.length };
}

/** The best connected first. */
export function findNodes(
  { state, nodes }: TripletGraph,
  request: PageRequest & { readonly name?: string },
): Page<GraphNode> {
  const needle = fold(request.name ?? "");
  const isMatch = (node: Node): boolean => {
    const entity = node.entity && state.entities.get(node.entity);
    return entity ? isCalled(entity, needle) : fold(node.name).includes(needle);
  };
  const found = nodes
    .values()
    .filter((node) => !needle || isMatch(node))
    .toArray();
  const { total, items } = pageOf(
    found.sort((a, b) => b.statements.length - a.statements.length),
    request,
  );
  return { total, items: items.map(viewOf) };
}

export function neighbourhood({ state, nodes }: TripletGraph, centre: string, depth: number, maxEdges: number): Graph {
  const edges: GraphEdge[] = [];
  const reached = new Set([centre]);
  const seen = new Set<Statement>();
  let truncated = false;
  for (let level = 0; level < depth && !truncated; level++) {
    const statements = new Set([...reached].flatMap((id) => nodes.get(id)?.statements ?? [])).difference(seen);
    const found = edgesOf(statements, state);
    truncated = edges.length + found.length > maxEdges;
    edges.push(...found.slice(0, maxEdges - edges.length));
    for (const statement of statements) seen.add(statement);
    for (const { head, tail } of edges) reached.add(head).add(tail);
  }
  return { nodes: [...reached].flatMap((id) => nodes.get(id) ?? []).map(viewOf), edges, truncated };
}

/** The most often stated first. */
function edgesOf(statements: Iterable<Statement>, { settings }: State): GraphEdge[] {
  const symmetric = new Set<string | undefined>(
    settings.schema.labels.filter((l) => l.symmetric).map(({ name }) => name),
  );
  const groups = Map.groupBy(statements, ({ head, tail, triplet: { label, relation = "" } }) => {
    const ends = symmetric.has(label) ? [head.id, tail.id].sort() : [head.id, tail.id];
    return JSON.stringify([...ends, label ?? [fold(relation)]]);
  });
  const edges = Array.from(groups.values(), (group) => {
    const { head, tail, triplet } = group[0]!;
    const keys = group.map(({ shard, sentence }) =>
      keyOf(shard, { document: sentence.header.id, start: sentence.start }),
    );
    return {
      head: head.id,
      tail: tail.id,
      name: triplet.label ?? triplet.relation ?? "",
      symmetric: symmetric.has(triplet.label),
      count: group.length,
      sentences: [...new Set(keys)].slice(0, MAX_EDGE_SENTENCES),
    };
  });
  return edges.sort((a, b) => b.count - a.count);
}
