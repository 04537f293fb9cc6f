import type { Agreement, AgreementGroup } from "../../../shared/contract/team.ts";
import { acceptedIn } from "../../../shared/team.ts";
import { outlinesOf } from "../../project/outline.ts";
import type { Snapshot } from "../../project/snapshot.ts";
import { pacer } from "../../text/pacer.ts";
import { Counter } from "../tally.ts";
import { compare, type Comparison, scoresOf } from "./comparison.ts";
import { countDisputed } from "./merge.ts";

const MODES = ["blind", "assisted", "mixed"] as const;

interface Meeting extends Comparison {
  readonly mode: AgreementGroup["mode"];
  readonly annotators: readonly string[];
  /** Tells one sentence from another. */
  readonly sentence: number;
}

export async function agreementOf(snapshot: Snapshot, signal?: AbortSignal): Promise<Agreement> {
  const { schema } = snapshot.state.settings;
  const pause = pacer(signal);
  const reviews = new Counter();
  const meetings: Meeting[] = [];
  let sentence = 0;
  for await (const [shard, outline] of outlinesOf(snapshot, { signal })) {
    if (!outline.some(({ submitted }) => submitted)) continue;
    for (const { submissions = [] } of (await snapshot.read(shard)).sentences) {
      await pause();
      sentence++;
      for (const [index, one] of submissions.entries()) {
        reviews.add(one.annotator);
        for (const other of submissions.slice(index + 1)) {
          const mode = one.blind !== other.blind ? "mixed" : one.blind ? "blind" : "assisted";
          const annotators = [one.annotator, other.annotator];
          meetings.push({ mode, annotators, sentence, ...compare(acceptedIn(one), acceptedIn(other), schema) });
        }
      }
    }
  }
  const byMode = Map.groupBy(meetings, ({ mode }) => mode);
  return {
    annotators: reviews.top().map(({ value, count }) => ({ name: value, sentences: count })),
    groups: await Array.fromAsync(
      MODES.filter((mode) => byMode.has(mode)),
      (mode) => groupOf(byMode.get(mode)!, pause),
    ),
    disputed: await countDisputed(snapshot),
  };
}

async function groupOf(meetings: readonly Meeting[], pause: () => Promise<void>): Promise<AgreementGroup> {
  const names = new Set(meetings.flatMap(({ counts }) => counts.map(({ label }) => label)));
  const labels = await Array.fromAsync(names, async (label) => {
    await pause();
    return { label, ...scoresOf(meetings, label) };
  });
  const byPair = Map.groupBy(meetings, ({ annotators }) => annotators.join("\n"));
  return {
    mode: meetings[0]!.mode,
    sentences: new Set(meetings.map(({ sentence }) => sentence)).size,
    ...scoresOf(meetings),
    labels: labels.sort((a, b) => b.triplets - a.triplets),
    pairs: Array.from(byPair.values(), (some) => ({ annotators: some[0]!.annotators, ...scoresOf(some) })),
  };
}
