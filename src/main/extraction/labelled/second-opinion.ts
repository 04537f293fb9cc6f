// Asks the verifier about the best candidates. It costs far more than the predictor, so it hears only a few.
import type { LabelSet } from "../../../shared/labelled.ts";
import type { LabelledExtractor } from "./experts.ts";
import { type Candidate, isVariant, type LabelTask, logitOf } from "./proposals.ts";
import { claimOf } from "./wording.ts";

const CLAIMS_PER_ROUND = { found: 6, given: 12 } as const;
/** Another round follows if at least this many claims of the last one held, as in a sentence full of facts. */
const RICH_ROUND = 4;
const MAX_ROUNDS = 3;
/** The verdict that stands for a candidate that was not asked about. */
const UNASKED = -6;
/** Whatever the verifier says of a candidate below this logit, it stays far from any threshold. */
const NOT_WORTH_ASKING = -5;

/** The candidates with their verdicts. Those that differ only in their bounds share one. */
export async function withVerdicts(
  extractor: LabelledExtractor,
  { labels }: LabelSet,
  tasks: readonly LabelTask[],
  proposed: readonly (readonly Candidate[])[],
): Promise<Candidate[][]> {
  const hearings = tasks.map((task, index) => {
    const leaders: Candidate[] = [];
    for (const candidate of proposed[index]!) {
      const isWorthAsking =
        leaders.length === 0 || task.head !== undefined || logitOf(task, candidate) > NOT_WORTH_ASKING;
      if (candidate.trust < 1 && isWorthAsking && !leaders.some((leader) => isVariant(leader, candidate)))
        leaders.push(candidate);
    }
    return { task, leaders, verdicts: [] as number[] };
  });

  let active = hearings.filter(({ leaders }) => leaders.length > 0);
  for (let round = 0; round < MAX_ROUNDS && active.length > 0; round++) {
    const questions = active.map(({ task: { piece, head, tail }, leaders, verdicts }) => ({
      words: piece.words,
      claims: leaders
        .slice(verdicts.length, verdicts.length + CLAIMS_PER_ROUND[head && tail ? "given" : "found"])
        .map((leader) =>
          claimOf(
            labels[leader.label]!,
            piece.words.slice(...leader.head.span),
            piece.words.slice(...leader.tail.span),
          ),
        ),
    }));
    const answers = await (await extractor.verifier()).judge(questions);
    active = active.filter(({ leaders, verdicts }, index) => {
      verdicts.push(...answers[index]!);
      return verdicts.length < leaders.length && answers[index]!.filter((verdict) => verdict > 0).length >= RICH_ROUND;
    });
  }

  return hearings.map(({ leaders, verdicts }, index) =>
    proposed[index]!.map((candidate) => ({
      ...candidate,
      verdict: verdicts[leaders.findIndex((leader) => isVariant(leader, candidate))] ?? UNASKED,
    })),
  );
}
