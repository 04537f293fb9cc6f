// What each sentence of a batch is to be about, and what the batch's prompt shows.
import type { ExampleKind, Shown, SynthesizeRequest } from "../../shared/example.ts";
import { isTemplate, type Label } from "../../shared/schema.ts";
import { oneOf, type Random, shuffled } from "../nn/random.ts";
import { unlikeEachOther } from "./form-checks.ts";
import { type Entities, entitiesOf, type Setting } from "./prompt.ts";
import type { Plan } from "./writer.ts";

const [MAX_SHOTS, CORPUS_SENTENCES] = [4, 2];
/** Shown one example of its own, or several alike, the model writes little else. */
const MIN_OWN_SHOTS = 2;
/** The shares of sentences that take an entity from the corpus, and a wording from a rule, where there are any. */
const [CORPUS_SHARE, WORDING_SHARE] = [0.5, 0.4];

/** A sentence that begins with an entity strays less from its fact. */
const STATED_OPENINGS: readonly Plan["opening"][] = [
  ({ head }) => head,
  ({ head }) => head,
  ({ tail }) => tail,
  undefined,
  undefined,
];

const OPENINGS: Record<"denied" | "unrelated", readonly ((entities: Entities) => string)[]> = {
  denied: [
    ({ head }) => `${head} never`,
    ({ head }) => `${head} did not`,
    ({ head }) => `${head} was not`,
    ({ head }) => `Contrary to some reports, ${head} is not`,
    ({ head }) => `There is no evidence that ${head}`,
  ],
  unrelated: [
    ({ head, tail }) => `The report mentions ${head} and ${tail},`,
    ({ head, tail }) => `Like ${tail}, ${head}`,
    ({ head, tail }) => `While ${head} made the headlines, ${tail}`,
    ({ head, tail }) => `A book about ${tail} says that ${head}`,
    ({ head, tail }) => `${head} is often confused with ${tail}`,
  ],
};

export function settingOf(request: SynthesizeRequest, label: Label, isTuned: boolean, random: Random): Setting {
  const { like, accepted = [], kept = [], best = [], corpus = [] } = request;
  const own = unlikeEachOther(shuffled(best, random)).slice(0, MAX_SHOTS);
  // Real sentences come last, where they count most.
  const shots = [
    ...(own.length >= MIN_OWN_SHOTS ? own : []),
    ...shuffled(kept, random).slice(0, MAX_SHOTS),
    ...shuffled(accepted, random).slice(0, MAX_SHOTS - Math.min(2, kept.length)),
  ];
  return {
    label,
    isTuned,
    shots: like ? [like] : shots.slice(-MAX_SHOTS),
    corpus: like ? [] : shuffled(corpus, random).slice(0, CORPUS_SENTENCES),
  };
}

export function statedPlan(
  { heads = [], tails = [], wordings = [], like }: SynthesizeRequest,
  label: Label,
  random: Random,
): Plan {
  const opening = oneOf(STATED_OPENINGS, random);
  if (like) return { wording: label, entities: {}, opening };
  const templates = wordings.filter(isTemplate);
  const known = [...heads.map((head) => ({ head })), ...tails.map((tail) => ({ tail }))];
  return {
    opening,
    wording:
      templates.length > 0 && random() < WORDING_SHARE ? { ...label, template: oneOf(templates, random) } : label,
    entities: known.length > 0 && random() < CORPUS_SHARE ? oneOf(known, random) : {},
  };
}

/** A negative has the entities of a sentence that states the label. In a reversed one, they have traded places. */
export function negativePlan(source: Shown, label: Label, random: Random): Plan & { kind: ExampleKind } {
  const kind = oneOf(
    label.symmetric ? (["denied", "unrelated"] as const) : (["denied", "unrelated", "reversed"] as const),
    random,
  );
  const { head, tail } = entitiesOf(source);
  if (kind === "reversed") return { kind, wording: label, entities: { head: tail, tail: head }, opening: () => tail };
  return { kind, wording: label, entities: { head, tail }, opening: oneOf(OPENINGS[kind], random) };
}
