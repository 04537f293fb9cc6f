// Whether a sentence states its label: the starter ranks every label, in both directions, for the example's pair.
import type { Example, Shown } from "../../shared/example.ts";
import type { LabelSet } from "../../shared/labelled.ts";
import type { LabelledExtractor } from "../extraction/labelled/experts.ts";
import { extractLabelled } from "../extraction/labelled/extract.ts";

/**
 * The starter is surer of some labels than of others, whatever the sentence. So the bar for a stated example is the
 * confidence that a share of its batch reaches, within bounds.
 */
const [LOW_BAR, HIGHEST_BAR, SHARE_ABOVE] = [0.35, 0.75, 0.45];
/** It underrates a label unlike any that it trained on, which has most to gain from examples. The best few still pass. */
const [LOWEST_BAR, BEST_FEW] = [0.15, 0.2];
const MAX_NEGATIVE = 0.25;

export type Judgement = Pick<Example, "score" | "faults" | "rival">;

export async function judge(
  extractor: LabelledExtractor,
  labelSet: LabelSet,
  examples: readonly (Shown & Pick<Example, "kind">)[],
): Promise<Judgement[]> {
  const inputs = examples.map(({ text, head, tail }) => ({ text, fixed: { head, tail } }));
  const rankings = await extractLabelled(extractor, labelSet, inputs);
  const owns = examples.map(({ label, head }, index) =>
    rankings[index]!.find((each) => each.label === label && each.head[0] === head[0]),
  );
  const confidences = owns.map((own) => own?.confidence ?? 0).sort((a, b) => b - a);
  const barFor = (share: number, lowest: number, highest: number): number =>
    Math.min(highest, Math.max(lowest, confidences[Math.floor(share * owns.length)] ?? 0));
  const bar = barFor(SHARE_ABOVE, barFor(BEST_FEW, LOWEST_BAR, LOW_BAR), HIGHEST_BAR);
  return examples.map(({ label, kind }, index) => {
    const ranking = rankings[index]!.toSorted((a, b) => b.confidence - a.confidence);
    const own = owns[index];
    const confidence = own?.confidence ?? 0;
    if (kind !== "stated") return { score: 1 - confidence, faults: confidence > MAX_NEGATIVE ? ["stated"] : [] };
    const best = ranking[0];
    if (!best || best.confidence < bar) return { score: confidence, faults: ["unsupported"] };
    if (best === own) return { score: confidence, faults: [] };
    return {
      score: confidence,
      ...(best.label === label ? { faults: ["direction"] } : { faults: ["rival"], rival: best.label }),
    };
  });
}
