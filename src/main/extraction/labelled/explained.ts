// Lets a label's explanations have a say on its best candidates.
import type { LabelSet } from "../../../shared/labelled.ts";
import { headLogits, questionAbout } from "../../rules/explanation-head.ts";
import type { LabelledExtractor } from "./experts.ts";
import { type Candidate, isVariant, type LabelTask, logitOf } from "./proposals.ts";

/** Each costs the verifier one claim for every explanation. */
const MAX_HEARD = 4;
const NOT_WORTH_HEARING = -3;
/**
 * A candidate's logit moves this share of the way to that of its label's head. A head is too sure of spans that are no
 * mentions, so its logit is bounded. Both were chosen on CoNLL04's dev split.
 */
const [SAY, BOUND] = [0.15, 3];

export function headScope(label: string): string {
  return `explained.${JSON.stringify(label)}.`;
}

export async function withExplanations(
  { explained, verifier }: LabelledExtractor,
  { labels }: LabelSet,
  tasks: readonly LabelTask[],
  judged: Candidate[][],
): Promise<Candidate[][]> {
  if (!explained) return judged;
  const { explanations, weights, runtime } = explained;
  const byLabel = Map.groupBy(explanations, ({ label }) => label);
  const heard = tasks.flatMap((task, index) => {
    const leaders: Candidate[] = [];
    for (const candidate of judged[index]!.toSorted((a, b) => logitOf(task, b) - logitOf(task, a))) {
      if (leaders.length === MAX_HEARD || logitOf(task, candidate) < NOT_WORTH_HEARING) break;
      if (byLabel.has(labels[candidate.label]!.name) && !leaders.some((leader) => isVariant(leader, candidate)))
        leaders.push(candidate);
    }
    return leaders.map((leader) => ({ task, leader, shift: 0 }));
  });

  for (const [label, some] of Map.groupBy(heard, ({ leader }) => labels[leader.label]!.name)) {
    const [scope, templates] = [headScope(label), byLabel.get(label)!.map(({ text }) => text)];
    const questions = some.map(
      ({
        task: {
          piece: { words },
        },
        leader: { head, tail },
      }) => questionAbout({ words, head: words.slice(...head.span), tail: words.slice(...tail.span) }, templates),
    );
    const own = weights
      .entries()
      .flatMap(([name, tensor]) => (name.startsWith(scope) ? [[name.slice(scope.length), tensor] as const] : []));
    const logits = await headLogits(new Map(own), await (await verifier()).read(questions), runtime);
    for (const [at, each] of some.entries())
      each.shift = SAY * (Math.max(-BOUND, Math.min(BOUND, logits[at]!)) - logitOf(each.task, each.leader));
  }

  // Candidates that differ only in their bounds move together.
  return tasks.map((task, index) =>
    judged[index]!.map((candidate) => {
      const { shift = 0 } = heard.find((each) => each.task === task && isVariant(each.leader, candidate)) ?? {};
      return { ...candidate, prior: candidate.prior + shift };
    }),
  );
}
