// Whether a sentence states its label: the starter ranks every label, in both directions, for the example's pair.
import type { Example, Shown } from "../../shared/example.ts";
import type { LabelSet } from "../../shared/labelled.ts";
import type { LabelledExtractor } from "../extraction/labelled/experts.ts";
import { extractLabelled } from "../extraction/labelled/extract.ts";

/** The least confidence of a stated example, and the most of a negative. */
const [MIN_STATED, MAX_NEGATIVE] = [0.7, 0.25];

export type Judgement = Pick<Example, "score" | "faults" | "rival">;

export async function judge(
  extractor: LabelledExtractor,
  labelSet: LabelSet,
  examples: readonly (Shown & Pick<Example, "kind">)[],
): Promise<Judgement[]> {
  const inputs = examples.map(({ text, head, tail }) => ({ text, fixed: { head, tail } }));
  const rankings = await extractLabelled(extractor, labelSet, inputs);
  return examples.map(({ label, head, kind }, index) => {
    const ranking = rankings[index]!.toSorted((a, b) => b.confidence - a.confidence);
    const own = ranking.find((each) => each.label === label && each.head[0] === head[0]);
    const confidence = own?.confidence ?? 0;
    if (kind !== "stated") return { score: 1 - confidence, faults: confidence > MAX_NEGATIVE ? ["stated"] : [] };
    const best = ranking[0];
    if (!best || best.confidence < MIN_STATED) return { score: confidence, faults: ["unsupported"] };
    if (best === own) return { score: confidence, faults: [] };
    return {
      score: confidence,
      ...(best.label === label ? { faults: ["direction"] } : { faults: ["rival"], rival: best.label }),
    };
  });
}
