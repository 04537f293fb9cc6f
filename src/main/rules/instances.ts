// Instantiation: entities for which a premise holds, from the language model and from the project.
import { fold } from "../../shared/fold.ts";
import { meanOf, sumOf } from "../../shared/interval.ts";
import { type Bindings, partsOf, type Variable, variablesOf } from "../../shared/rule-clause.ts";
import type { Instance, KnownInstance } from "../../shared/rule.ts";
import type { Step } from "../models/decoder.ts";
import type { LanguageModel } from "../models/language-model.ts";
import { drawToken, type Sampling, write, type Writer } from "../models/sampling.ts";
import { seededRandom } from "../nn/random.ts";
import { stemsOf } from "./hypothesis-form.ts";
import { type Inducer, instanceCue } from "./prompts.ts";

const INSTANCES = 6;
/** A few drafts are unusable, or repeat another. */
const DRAFTS = 9;
const MAX_KNOWN = 4;
const MAX_ENTITY_TOKENS = 8;
const MAX_KIND_TOKENS = 8;
const MAX_ENTITY_LENGTH = 60;
/** Taken from the log-probability of an entity's first token, for each earlier draft that began with it. */
const REPEAT_PENALTY = 2.5;
/** Stand in if the model finds nothing. */
const NOBODIES: Bindings = { X: "Alex", Y: "Robin", Z: "Kim" };

type Top = Step["top"];
type Draft = Omit<Instance, "source">;

/** `begun` counts the first tokens of all drafts' entities. */
function* drafter(
  model: LanguageModel,
  premise: string,
  sampling: Sampling,
  begun: Map<number, number>,
): Writer<Draft | undefined> {
  const entities: Partial<Record<Variable, string>> = {};
  const logProbs: number[] = [];
  let [closing, given]: [number[], string] = [[], " "];
  const pending = (): number[] => [...closing, ...model.encode(given)];

  for (const part of partsOf(premise)) {
    if (typeof part === "string" || entities[part.variable]) {
      given += typeof part === "string" ? part : `[${entities[part.variable]}]`;
      continue;
    }
    given += "[";
    const tokens: number[] = [];
    for (let top: Top = yield pending(); ; top = yield tokens.slice(-1)) {
      const token = drawToken(top, sampling, (each) => {
        const text = model.decode([each]);
        if (tokens.length > 0) return /^\]|^[^[\]\n]+$/.test(text) && !model.special.has(each) ? 0 : -Infinity;
        return /^[\p{L}\p{N}]/u.test(text) && !/^[XYZ]$/.test(text)
          ? -REPEAT_PENALTY * (begun.get(each) ?? 0)
          : -Infinity;
      });
      if (token === undefined || tokens.length > MAX_ENTITY_TOKENS) return undefined;
      logProbs.push(top.logProbs[top.tokens.indexOf(token)]!);
      if (model.decode([token]).startsWith("]")) break;
      if (tokens.push(token) === 1) begun.set(token, (begun.get(token) ?? 0) + 1);
    }
    const entity = model.decode(tokens).trim();
    // Neither a variable nor the premise's own word is an entity.
    if (/\b[XYZ]\b|\uFFFD/.test(entity) || stemsOf(entity).every((stem) => stemsOf(premise).includes(stem)))
      return undefined;
    entities[part.variable] = entity;
    [closing, given] = [model.encode("]"), ""];
  }

  given += " (";
  let listed = "";
  for (let [count, next] = [0, pending()]; count < MAX_KIND_TOKENS && !/[)\n]/.test(listed); count++) {
    next = [(yield next).tokens[0]!];
    listed += model.decode(next);
  }
  const names = listed.split(/[)\n]/)[0]!.split(",");
  const kinds = variablesOf(premise).flatMap((variable, at) =>
    names[at]?.trim() ? [[variable, fold(names[at])]] : [],
  );
  // The probability of a whole name mostly tells its length, so the weight is that of a mean token.
  return { entities, kinds: Object.fromEntries(kinds) as Bindings, weight: Math.exp(meanOf(logProbs)) };
}

function namesOf({ entities }: Pick<Instance, "entities">): string[] {
  return Object.values(entities).map(fold);
}

/** The best distinct drafts, whose weights sum to `total`. An entity that several share counts for less in each. */
function weighted(drafts: readonly Draft[], count: number, total: number): Draft[] {
  const usable = drafts.filter((draft) => new Set(namesOf(draft)).size === namesOf(draft).length);
  const distinct = Map.groupBy(usable, (draft) => namesOf(draft).join("\n")).values();
  const best = Array.from(distinct, ([first]) => first!)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, count);
  const uses = (name: string): number => best.filter((draft) => namesOf(draft).includes(name)).length;
  const weights = best.map((draft) => draft.weight / meanOf(namesOf(draft).map(uses)));
  return best.map((draft, at) => ({ ...draft, weight: (total * weights[at]!) / sumOf(weights) }));
}

function knownDrafts(premise: string, known: readonly KnownInstance[]): Draft[] {
  return known.flatMap(({ entities, kinds = {}, count = 1 }) => {
    const names = variablesOf(premise).map((variable) => [
      variable,
      entities[variable]?.replaceAll(/\s+/g, " ").trim(),
    ]);
    const fits = names.every(([, name]) => name && name.length <= MAX_ENTITY_LENGTH);
    return fits ? [{ entities: Object.fromEntries(names) as Bindings, kinds, weight: Math.sqrt(count) }] : [];
  });
}

/** At least one. The same premise always gives the same instances. */
export async function instantiate(
  { model, prompts }: Inducer,
  premise: string,
  known: readonly KnownInstance[] = [],
): Promise<Instance[]> {
  const decoder = await model.begin(model.encode(prompts.instances));
  const cue = model.encode(instanceCue(premise));
  const [asked] = await decoder.extend([{ from: decoder.root, tokens: cue }]);
  const [sampling, begun] = [{ temperature: 0.7, random: seededRandom(0) }, new Map<number, number>()];
  const writers = Array.from({ length: DRAFTS }, () => drafter(model, premise, sampling, begun));
  const written = await write(
    decoder,
    writers,
    writers.map(() => asked!.branch),
  );

  const fromProject = weighted(knownDrafts(premise, known), MAX_KNOWN, 1);
  const isNew = (draft: Draft): boolean =>
    fromProject.every((other) => namesOf(other).join() !== namesOf(draft).join());
  const drafts = written.filter((draft) => draft !== undefined).filter(isNew);
  const fromModel = weighted(drafts, INSTANCES - Math.floor(fromProject.length / 2), 1);
  if (fromProject.length + fromModel.length === 0) fromModel.push(...knownDrafts(premise, [{ entities: NOBODIES }]));
  // Each source weighs by its number of instances.
  return Object.entries({ project: fromProject, model: fromModel }).flatMap(([source, some]) =>
    some.map((draft) => ({
      ...draft,
      source: source as Instance["source"],
      weight: Math.min(1, (draft.weight * some.length) / (fromProject.length + fromModel.length)),
    })),
  );
}
