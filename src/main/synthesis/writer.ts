// Writes one example: first a fact, by filling the label's wording with entities, and then a sentence about it.
import type { Wording } from "../extraction/labelled/wording.ts";
import type { LanguageModel } from "../models/language-model.ts";
import { drawToken, type Sampling, type Writer } from "../models/sampling.ts";
import type { Random } from "../nn/random.ts";
import { asText, CLOSE, END, type Entities, FACT, factParts, OPEN, TEXT } from "./prompt.ts";

const [MAX_ENTITY_TOKENS, MAX_SENTENCE_TOKENS] = [12, 42];
/** Added to the log-probability of a token that starts an entity of which there is enough. */
const WORN = -4;
const ENTITY_SAMPLING = { temperature: 0.9, minShare: 0.02 };
const SENTENCE_SAMPLING = { temperature: 0.75, minShare: 0.04 };
/** Added to the log-probability of a token that starts, or goes on with, an entity that the sentence still lacks. */
const [START_BONUS, CONTINUE_BONUS] = [1.5, 5];
/** The first of those grows with each token, and ending the sentence without an entity is made less likely. */
const [BONUS_GROWTH, EARLY_END] = [0.12, -3];
/** A sentence that lacks an entity this late is given up. */
const MAX_TOKENS_LACKING = 26;
/** Once both entities are there, more words mostly stray from the fact. */
const END_BONUS = 1.5;

/** From the tokens so far: what is added to the log-probability of each next one. */
type Bias = (tokens: readonly number[]) => (token: number) => number;

export interface Plan {
  readonly wording: Wording;
  /** The entities that are not left to the model. */
  readonly entities: Partial<Entities>;
  /** How the sentence begins, if that is not left to the model. */
  readonly opening?: (entities: Entities) => string;
}

export interface Written extends Entities {
  readonly text: string;
}

/** `worn` holds the first tokens of entities to avoid. */
export function* exampleWriter(
  model: LanguageModel,
  plan: Plan,
  worn: ReadonlySet<number>,
  random: Random,
): Writer<Written> {
  let pending = model.encode(FACT);
  const say = (text: string): void => void (pending = [...pending, ...model.encode(text)]);

  /** The token that `ends` is neither kept nor read. */
  function* phrase(ends: RegExp, maxTokens: number, sampling: Omit<Sampling, "random">, bias: Bias): Writer<string> {
    const tokens: number[] = [];
    while (tokens.length < maxTokens) {
      const top = yield pending;
      pending = [];
      const bonus = bias(tokens);
      const token = drawToken(top, { ...sampling, random }, (each) =>
        model.special.has(each) ? -Infinity : bonus(each),
      );
      if (token === undefined || ends.test(model.decode([token]))) break;
      tokens.push(token);
      pending = [token];
    }
    return model.decode(tokens);
  }

  const towardsFresh: Bias = (tokens) => (token) => (tokens.length === 0 && worn.has(token) ? WORN : 0);
  const entities = { ...plan.entities };
  for (const part of factParts(plan.wording)) {
    if (typeof part === "string") {
      say(part);
      continue;
    }
    say(OPEN);
    const given = entities[part.role];
    if (given === undefined) {
      entities[part.role] = (yield* phrase(/[[\]\n]/, MAX_ENTITY_TOKENS, ENTITY_SAMPLING, towardsFresh)).trim();
    } else say(` ${(entities[part.role] = asText(given))}`);
    say(CLOSE);
  }

  const { head = "", tail = "" } = entities;
  const opening = plan.opening ? ` ${asText(plan.opening({ head, tail }))}` : "";
  say(TEXT + opening);
  const sought = [head, tail].filter((entity) => !opening.includes(entity)).map((entity) => model.encode(` ${entity}`));
  const [fullStop, lineEnd] = [".", END].map((mark) => model.encode(mark)[0]);
  const towardsEntities: Bias = (tokens) => {
    const lacking = sought.filter((entity) => !`,${tokens.join()},`.includes(`,${entity.join()},`));
    const bonuses = new Map(
      lacking.map((entity) => {
        const begun = entity.findLastIndex((_, length) =>
          entity.slice(0, length).every((each, at) => tokens.at(at - length) === each),
        );
        return [entity[begun], begun === 0 ? START_BONUS + BONUS_GROWTH * tokens.length : CONTINUE_BONUS];
      }),
    );
    if (lacking.length === 0) return (token) => (token === fullStop || token === lineEnd ? END_BONUS : 0);
    if (tokens.length >= MAX_TOKENS_LACKING) return () => -Infinity;
    return (token) => bonuses.get(token) ?? (/[.!?\n]/.test(model.decode([token])) ? EARLY_END : 0);
  };
  const rest = yield* phrase(/\n/, MAX_SENTENCE_TOKENS, SENTENCE_SAMPLING, towardsEntities);
  const text = (opening + rest).trim();
  // An article is no part of a mention, unless it is capitalised as in a title.
  const bare = (entity: string): string => entity.replace(/^(?:the|an?) /, "");
  return {
    head: bare(head),
    tail: bare(tail),
    text: text.replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase()),
  };
}
