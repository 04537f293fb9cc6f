// How likely the language model finds given hypotheses, as the search would have scored them.
import { sumOf } from "../../shared/interval.ts";
import { type Bindings, partsOf } from "../../shared/rule-clause.ts";
import type { Instance, Findings, Rule } from "../../shared/rule.ts";
import type { LanguageModel } from "../models/language-model.ts";
import { hypothesisCue, type Inducer } from "./prompts.ts";

/** A premise with entities, and hypotheses to be scored after it. */
export interface Case extends Pick<Rule, "premise"> {
  readonly entities: Bindings;
  readonly hypotheses: readonly string[];
}

export interface Likelihood {
  /** The log-probability of the hypothesis's own words. */
  readonly words: number;
  /** With that of its end, or of the first token of each entity but an opening one. */
  readonly whole: number;
}

interface Token {
  readonly token: number;
  readonly counts?: keyof Likelihood;
}

function tokensOf(model: LanguageModel, hypothesis: string, entities: Bindings): { opening: number[]; rest: Token[] } {
  const parts = partsOf(` ${hypothesis}`);
  const spelled = parts.map((part, at): Token[] => {
    if (typeof part === "string") return model.encode(part.trimEnd()).map((token) => ({ token, counts: "words" }));
    const before = parts[at - 1];
    const space = typeof before === "string" && before.endsWith(" ") ? " " : "";
    const tokens = model.encode(space + entities[part.variable]!);
    return tokens.map((token, place) => ({ token, counts: place === 0 ? "whole" : undefined }));
  });
  const opens = hypothesis.startsWith("[") && typeof parts[1] !== "string" ? 2 : 0;
  const stop: Token[] = typeof parts.at(-1) === "string" ? [{ token: model.encode(".")[0]!, counts: "whole" }] : [];
  const rest = [...spelled.slice(opens).flat(), ...stop];
  return {
    opening: spelled.slice(0, opens).flatMap((tokens) => tokens.map(({ token }) => token)),
    rest: rest.slice(0, rest.findLastIndex(({ counts }) => counts) + 1),
  };
}

/** By case, then by hypothesis. */
export async function likelihoodsOf({ model, prompts }: Inducer, cases: readonly Case[]): Promise<Likelihood[][]> {
  const decoder = await model.begin(model.encode(prompts.hypotheses));
  const cues = cases.map(({ premise, entities }) => model.encode(hypothesisCue(premise, entities)));
  const facts = await decoder.extend(cues.map((cue) => ({ from: decoder.root, tokens: cue.slice(0, -1) })));
  const asked = cases.map(({ entities, hypotheses }) => hypotheses.map((each) => tokensOf(model, each, entities)));
  const scores = await decoder.score(
    asked.flatMap((some, at) =>
      some.map(({ opening, rest }) => ({
        from: facts[at]!.branch,
        context: [cues[at]!.at(-1)!, ...opening],
        continuation: rest.map(({ token }) => token),
      })),
    ),
  );
  return asked.map((some) =>
    some.map(({ rest }) => {
      const logProbs = scores.shift()!;
      const total = (part: keyof Likelihood): number => sumOf(logProbs.filter((_, at) => rest[at]!.counts === part));
      return { words: total("words"), whole: total("words") + total("whole") };
    }),
  );
}

/** From P(hypothesis | instance) for each instance. */
export function supportOf(
  instances: readonly Instance[],
  probabilities: readonly number[],
): Pick<Required<Findings>, "modelScore" | "instances"> {
  const parts = instances.map(({ weight }, at) => weight * probabilities[at]!);
  const total = sumOf(parts);
  const supports = instances.map((instance, at) => ({
    ...instance,
    probability: probabilities[at]!,
    // A long hypothesis can be too unlikely for a number.
    share: total > 0 ? parts[at]! / total : instance.weight,
  }));
  return { modelScore: Math.min(1, total), instances: supports.sort((a, b) => b.share - a.share) };
}
