// One batch of examples: planned, written and checked.
import { TercetError } from "../../shared/error.ts";
import { type Example, type ExampleKind, isPassed, type SynthesizeRequest } from "../../shared/example.ts";
import type { LabelledExtractor } from "../extraction/labelled/experts.ts";
import type { LanguageModel } from "../models/language-model.ts";
import { write } from "../models/sampling.ts";
import { oneOf, seededRandom } from "../nn/random.ts";
import { isGarbled, locate, Variety } from "./form-checks.ts";
import { judge } from "./meaning-checks.ts";
import { negativePlan, settingOf, statedPlan } from "./plans.ts";
import { promptOf } from "./prompt.ts";
import { exampleWriter, type Plan } from "./writer.ts";

export interface Generator {
  readonly model: LanguageModel;
  /** The model has the generator's adapters. */
  readonly isTuned: boolean;
  /** Checks the meaning. */
  readonly extractor: LabelledExtractor;
}

export async function synthesize(
  { model, isTuned, extractor }: Generator,
  request: SynthesizeRequest,
): Promise<Example[]> {
  const { labelSet, accepted = [], kept = [], earlier = [], corpus = [], like } = request;
  const label = labelSet.labels.find(({ name }) => name === request.label);
  if (!label) throw new TercetError("not-found", `There is no label "${request.label}".`);
  const random = seededRandom(request.seed);
  const prompt = model.encode(promptOf(settingOf(request, label, isTuned, random)));
  const variety = new Variety();
  for (const text of [...corpus, ...[...accepted, like ?? []].flat().map((shown) => shown.text)]) variety.avoid(text);
  for (const example of [...kept, ...earlier]) variety.add(example);
  const worn = new Set(variety.worn().map((entity) => model.encode(` ${entity}`)[0]!));

  const carryOut = async (plans: readonly (Plan & { kind: ExampleKind })[]): Promise<Example[]> => {
    if (plans.length === 0) return [];
    const written = await write(
      await model.begin(prompt),
      plans.map((plan) => exampleWriter(model, plan, worn, random)),
    );
    const drafts = written.map((each, at) => {
      const { kind } = plans[at]!;
      const spans = locate(kind === "reversed" ? { ...each, head: each.tail, tail: each.head } : each);
      return { text: each.text, label: label.name, kind, spans };
    });
    const located = drafts.flatMap(({ spans, ...draft }) => (spans ? { ...draft, ...spans } : []));
    const judgements = await judge(extractor, labelSet, located);
    const checked = located.map((example, at): Example => {
      const judgement = judgements[at]!;
      // A negative shares its entities with a stated example on purpose.
      const repeats = variety.faultsOf(example).filter((fault) => example.kind === "stated" || fault === "duplicate");
      const faults = [...(isGarbled(example.text) ? ["garbled" as const] : []), ...judgement.faults, ...repeats];
      if (faults.length === 0) variety.add(example);
      return { ...example, ...judgement, faults };
    });
    const lost = drafts.flatMap(({ spans, ...draft }): Example[] =>
      spans || !draft.text ? [] : [{ ...draft, score: 0, faults: ["mentions"] }],
    );
    return [...checked, ...lost];
  };

  const stated = await carryOut(
    Array.from({ length: request.stated }, () => ({ ...statedPlan(request, label, random), kind: "stated" })),
  );
  const sources = [...accepted, ...kept, ...earlier, ...stated.filter(isPassed)];
  const negatives = sources.length > 0 ? request.negatives : 0;
  return [
    ...stated,
    ...(await carryOut(Array.from({ length: negatives }, () => negativePlan(oneOf(sources, random), label, random)))),
  ];
}
