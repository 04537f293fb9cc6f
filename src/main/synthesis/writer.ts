// Writes one example: first a fact, by filling the label's wording with entities, and then a sentence about it.
import type { Wording } from "../extraction/labelled/wording.ts";
import type { LanguageModel } from "../models/language-model.ts";
import { drawToken, type Sampling, type Writer } from "../models/sampling.ts";
import type { Random } from "../nn/random.ts";
import { asText, CLOSE, type Entities, FACT, factParts, OPEN, TEXT } from "./prompt.ts";

const [MAX_ENTITY_TOKENS, MAX_SENTENCE_TOKENS] = [12, 56];
const ENTITY_SAMPLING = { temperature: 1, minShare: 0.01 };
const SENTENCE_SAMPLING = { temperature: 0.85, minShare: 0.04 };
/** Added to the log-probability of a token that starts, or goes on with, an entity that the sentence still lacks. */
const [START_BONUS, CONTINUE_BONUS] = [1, 4];

export interface Plan {
  readonly wording: Wording;
  /** The entities that are not left to the model. */
  readonly entities: Partial<Entities>;
  /** How the sentence begins, if that is not left to the model. */
  readonly opening?: string;
}

export interface Written extends Entities {
  readonly text: string;
}

export function* exampleWriter(model: LanguageModel, plan: Plan, random: Random): Writer<Written> {
  let pending = model.encode(FACT);
  const say = (text: string): void => void (pending = [...pending, ...model.encode(text)]);

  /** The token that `ends` is neither kept nor read. */
  function* phrase(
    ends: RegExp,
    maxTokens: number,
    sampling: Omit<Sampling, "random">,
    bias: (token: number, tokens: readonly number[]) => number,
  ): Writer<string> {
    const tokens: number[] = [];
    while (tokens.length < maxTokens) {
      const top = yield pending;
      pending = [];
      const token = drawToken(top, { ...sampling, random }, (each) =>
        model.special.has(each) ? -Infinity : bias(each, tokens),
      );
      if (token === undefined || ends.test(model.decode([token]))) break;
      tokens.push(token);
      pending = [token];
    }
    return model.decode(tokens);
  }

  const entities = { ...plan.entities };
  for (const part of factParts(plan.wording)) {
    if (typeof part === "string") {
      say(part);
      continue;
    }
    say(OPEN);
    const given = entities[part.role];
    if (given === undefined) {
      entities[part.role] = (yield* phrase(/[[\]\n]/, MAX_ENTITY_TOKENS, ENTITY_SAMPLING, () => 0)).trim();
    } else say(` ${(entities[part.role] = asText(given))}`);
    say(CLOSE);
  }

  const { head = "", tail = "" } = entities;
  const opening = plan.opening ? ` ${asText(plan.opening)}` : "";
  say(TEXT + opening);
  const lacking = [head, tail]
    .filter((entity) => !opening.includes(entity))
    .map((entity) => model.encode(` ${entity}`));
  const towardsEntities = (token: number, tokens: readonly number[]): number => {
    const bonuses = lacking.map((entity) => {
      const begun = entity.findLastIndex((_, length) =>
        entity.slice(0, length).every((each, at) => tokens.at(at - length) === each),
      );
      if (entity[begun] !== token || `,${tokens.join()},`.includes(`,${entity.join()},`)) return 0;
      return begun === 0 ? START_BONUS : CONTINUE_BONUS;
    });
    return Math.max(0, ...bonuses);
  };
  const rest = yield* phrase(/\n/, MAX_SENTENCE_TOKENS, SENTENCE_SAMPLING, towardsEntities);
  return { head, tail, text: (opening + rest).trim() };
}
