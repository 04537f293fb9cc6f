import type { Conflict, Duplicate, Evidence, Health } from "../../shared/contract/health.ts";
import type { Page } from "../../shared/contract/views.ts";
import type { Origin } from "../../shared/decision.ts";
import { fold } from "../../shared/fold.ts";
import { isSymmetric } from "../../shared/schema.ts";
import { outlinesOf, type SentenceOutline } from "../project/outline.ts";
import { pageOf } from "../project/query.ts";
import { keyOf } from "../project/shard.ts";
import type { Snapshot } from "../project/snapshot.ts";
import { shardOf, type State } from "../project/state.ts";
import { pacer } from "../text/pacer.ts";
import { graphOf, type Statement } from "./entities/graph.ts";
import { Counter } from "./tally.ts";
import { positionOf } from "./views.ts";

const FINDINGS = { offset: 0, limit: 200 };
const SENTENCES = { offset: 0, limit: 50 };

type Place = Pick<Statement, "shard" | "sentence">;

export async function healthOf(snapshot: Snapshot, signal?: AbortSignal): Promise<Health> {
  const labels = new Counter<string | null>(snapshot.state.settings.schema.labels.map(({ name }) => [name, 0]));
  const origins = new Counter<Origin>();
  for await (const [, outline] of outlinesOf(snapshot, { signal })) {
    for (const { status, label = null, origin } of outline.flatMap((sentence) => sentence.triplets)) {
      if (status !== "accepted") continue;
      labels.add(label);
      origins.add(origin);
    }
  }
  return {
    triplets: origins.total,
    labels: labels.top().map(({ value, count }) => ({ label: value, triplets: count })),
    origins: origins.top().map(({ value, count }) => ({ origin: value, triplets: count })),
    duplicates: await duplicatesOf(snapshot, signal),
    conflicts: await conflictsOf(snapshot, signal),
  };
}

function evidenceOf(state: State, places: readonly Place[]): Evidence {
  const { total, items } = pageOf(places, SENTENCES);
  const sentences = items.map(({ shard, sentence: { header, start, index } }) => ({
    key: keyOf(shard, { document: header.id, start }),
    number: positionOf(state, shard, index) + 1,
  }));
  return { total, items: sentences };
}

function annotationOf({ triplets }: SentenceOutline): string {
  return triplets
    .filter(({ status }) => status === "accepted")
    .map(({ head, label, relation = "", tail }) => JSON.stringify([fold(head), label ?? [fold(relation)], fold(tail)]))
    .sort()
    .join();
}

/** Those that are annotated differently first, and then the most repeated. */
async function duplicatesOf(snapshot: Snapshot, signal: AbortSignal | undefined): Promise<Page<Duplicate>> {
  const firsts = new Map<string, Place>();
  const copies = new Map<Place, Place[]>();
  for await (const [{ id: shard }, outline] of outlinesOf(snapshot, { signal })) {
    for (const sentence of outline) {
      const place = { shard, sentence };
      const first = firsts.getOrInsert(sentence.folded, place);
      if (first !== place) copies.getOrInsert(first, [first]).push(place);
    }
  }
  const pause = pacer(signal);
  const groups = await Array.fromAsync(copies.values(), async (places) => {
    await pause();
    const annotations = places.flatMap(({ sentence }) => (sentence.reviewed ? [annotationOf(sentence)] : []));
    return { places, differ: new Set(annotations).size > 1 };
  });
  groups.sort((a, b) => Number(b.differ) - Number(a.differ) || b.places.length - a.places.length);
  const { total, items } = pageOf(groups, FINDINGS);
  const duplicates = await Array.fromAsync(items, async ({ places, differ }) => {
    const [first] = await snapshot.pick(shardOf(snapshot.state, places[0]!.shard), [places[0]!.sentence.index]);
    return { text: first!.sentence.text, differ, sentences: evidenceOf(snapshot.state, places) };
  });
  return { total, items: duplicates };
}

interface Reading {
  readonly statements: string[];
  readonly places: Place[];
}

/** The different things that sentences say of two nodes, the commonest first. */
function readingsOf(statements: readonly Statement[], { settings }: State): Reading[] {
  const readings = new Map<string, Reading>();
  for (const inSentence of Map.groupBy(statements, ({ sentence }) => sentence).values()) {
    const said = inSentence.map(({ head, tail, triplet: { label } }) => {
      const [from, to] = isSymmetric(settings.schema, label) && head.id > tail.id ? [tail, head] : [head, tail];
      return [JSON.stringify([from.id, label]), `${from.name} · ${label} · ${to.name}`] as const;
    });
    const distinct = new Map(said.sort(([a], [b]) => (a < b ? -1 : 1)));
    const reading = readings.getOrInsert([...distinct.keys()].join(), {
      statements: [...distinct.values()],
      places: [],
    });
    reading.places.push(inSentence[0]!);
  }
  return [...readings.values()].sort((a, b) => b.places.length - a.places.length);
}

/** Things are the graph's nodes, so the mentions of an entity are one thing, and a pronoun without one is its own. */
async function conflictsOf(snapshot: Snapshot, signal: AbortSignal | undefined): Promise<Page<Conflict>> {
  const { state, nodes } = await graphOf(snapshot, signal);
  const pause = pacer(signal);
  const found: { ends: Conflict["ends"]; readings: Reading[]; size: number }[] = [];
  for (const node of nodes.values()) {
    if (node.statements.length < 2) continue;
    await pause();
    const labelled = node.statements.filter(({ triplet }) => triplet.label !== undefined);
    for (const [other, statements] of Map.groupBy(labelled, ({ head, tail }) => (head === node ? tail : head))) {
      // Each pair is met from both its ends.
      if (other.id <= node.id || statements.length < 2) continue;
      const readings = readingsOf(statements, state);
      const { head, tail } = statements[0]!;
      if (readings.length > 1) found.push({ ends: [head.name, tail.name], readings, size: statements.length });
    }
  }
  found.sort((a, b) => b.size - a.size);
  const { total, items } = pageOf(found, FINDINGS);
  const conflicts = items.map(({ ends, readings }) => ({
    ends,
    readings: readings.map(({ statements, places }) => ({ statements, sentences: evidenceOf(state, places) })),
  }));
  return { total, items: conflicts };
}
