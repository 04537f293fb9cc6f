// What the language model reads. Orion fills masks; this model writes from left to right, so adapters or examples
// show it the task.
import { type Bindings, fill } from "../../shared/rule-clause.ts";
import type { LanguageModel } from "../models/language-model.ts";

export interface Prompts {
  readonly instances: string;
  readonly hypotheses: string;
}

/** A language model, and what it reads before each task. */
export interface Inducer {
  readonly model: LanguageModel;
  readonly prompts: Prompts;
}

/** The example follows, with each entity in brackets, then the entities' kinds. */
export function instanceCue(premise: string): string {
  return `Pattern: ${fill(premise)}.\nExample:`;
}

/** The hypothesis follows. */
export function hypothesisCue(premise: string, entities: Bindings): string {
  return `Fact: ${fill(premise, entities)}.\nSo`;
}

/** For a model whose adapters know the task. */
export const NO_EXAMPLES: Prompts = { instances: "", hypotheses: "" };

export const EXAMPLES: Prompts = {
  instances: `Pattern: X painted Y.
Example: [Claude Monet] painted [Water Lilies] (person, artwork)
Pattern: X flows into Y.
Example: [The Danube] flows into [the Black Sea] (river, sea)
Pattern: X feed on Y.
Example: [Pandas] feed on [bamboo] (animal, plant)
Pattern: X is a pilot.
Example: [Amelia Earhart] is a pilot (person)
Pattern: X bought Y and Y makes Z.
Example: [Disney] bought [Pixar] and [Pixar] makes [films] (company, company, product)
`,
  hypotheses: `Each fact is followed by what it implies, in other words.

Fact: Monet painted Water Lilies.
So Monet is the creator of Water Lilies.
Fact: Anna teaches at Oxford.
So Oxford employs Anna.
Fact: Pandas feed on bamboo.
So Pandas eat bamboo.
Fact: Omar is a pilot.
So Omar can fly.
Fact: Disney bought Pixar.
So Pixar is owned by Disney.
Fact: Lyon lies on the Rhone.
So Lyon is close to the Rhone.
Fact: Spain beat Italy.
So Spain played against Italy.
`,
};
