// Lets the language model write hypotheses, for all instances at once. A variable is one symbol of the search, whose
// probability under an instance is that of its entity's first token.
import { clausesOf, fill, type Variable, variablesOf, wordsOf } from "../../shared/rule-clause.ts";
import type { WordLists } from "../../shared/rule-lists.ts";
import type { Instance } from "../../shared/rule.ts";
import type { Branch, Step } from "../models/decoder.ts";
import { isWellFormed, openingKey, specificWords } from "./hypothesis-form.ts";
import { hypothesisCue, type Inducer } from "./prompts.ts";
import { type Beam, byScore, type Outlook, supportedSearch } from "./supported-search.ts";

/** For the premise's own direction, and for each other. */
const WIDTHS = { forward: 12, other: 6 };
const MAX_SYMBOLS = 7;
/** Of each instance's likeliest next tokens, these many are tried. */
const TRIED_TOKENS = 24;
const FULL_STOP = ".";

/** A token, or a text that ends the hypothesis. */
type Piece = number | string;

interface State extends Outlook<Piece> {
  readonly branches: readonly Branch[];
}

export interface Proposal extends Omit<Beam<Piece>, "symbols"> {
  readonly hypothesis: string;
}

/** The variables that a hypothesis may open and close with. A chain of clauses is asked about its two ends. */
function shapesOf(premise: string): { opening: Variable; closings: Variable[] }[] {
  const variables = variablesOf(premise);
  const clauses = clausesOf(premise).map(variablesOf);
  const others = (opening: Variable): Variable[] => variables.filter((other) => other !== opening);
  const ends = variables
    .map((opening) => ({
      opening,
      closings: others(opening).filter(
        (other) => !clauses.some((each) => each.includes(opening) && each.includes(other)),
      ),
    }))
    .filter(({ closings }) => closings.length > 0);
  return ends.length > 0 ? ends : variables.map((opening) => ({ opening, closings: others(opening) }));
}

/** Well-formed hypotheses, the likeliest first. Those of one variable are among them. */
export async function proposeHypotheses(
  { model, prompts }: Inducer,
  premise: string,
  instances: readonly Instance[],
  lists: WordLists,
): Promise<Proposal[]> {
  const decoder = await model.begin(model.encode(prompts.hypotheses));
  const facts = await decoder.extend(
    instances.map(({ entities }) => ({ from: decoder.root, tokens: model.encode(hypothesisCue(premise, entities)) })),
  );
  const tokensOf = (text: string): number[][] => instances.map(({ entities }) => model.encode(fill(text, entities)));
  const textOf = (pieces: readonly Piece[]): string =>
    pieces.map((piece) => (typeof piece === "string" ? piece : model.decode([piece]))).join("");
  const isSpecific = specificWords(
    premise,
    instances.flatMap(({ entities }) => Object.values(entities)),
    lists,
  );
  const wordTokens = new Map<number, boolean>();
  const isWord = (token: number): boolean =>
    wordTokens.getOrInsertComputed(token, () => {
      const text = model.decode([token]);
      return /^(?: ?\p{L}+|-|'s)$/u.test(text) && !isSpecific(text.trim());
    });

  const proposals: Proposal[] = [];
  for (const [index, { opening, closings }] of shapesOf(premise).entries()) {
    const endings = [FULL_STOP, ...closings.map((variable) => ` [${variable}]`)].map(
      (ending) => [ending, tokensOf(ending).map(([first]) => first!)] as const,
    );
    const stateOf = (steps: readonly Step[]): State => {
      const chances = (tokenOf: (at: number) => number): number[] =>
        steps.map(({ logProbs }, at) => Math.exp(logProbs![tokenOf(at)]!));
      const tried = new Set(steps.flatMap(({ top }) => [...top.tokens.subarray(0, TRIED_TOKENS)]).filter(isWord));
      return {
        branches: steps.map(({ branch }) => branch),
        next: new Map<Piece, number[]>([
          ...Array.from(tried, (token) => [token, chances(() => token)] as const),
          ...endings.map(([ending, tokens]) => [ending, chances((at) => tokens[at]!)] as const),
        ]),
      };
    };
    const openings = tokensOf(` [${opening}]`).map((tokens, at) => ({ from: facts[at]!.branch, tokens }));
    const beams = await supportedSearch<Piece, State>({
      weights: instances.map(({ weight }) => weight),
      start: stateOf(await decoder.extend(openings, { full: true })),
      width: index === 0 ? WIDTHS.forward : WIDTHS.other,
      maxLength: MAX_SYMBOLS,
      isEnd: (piece) => typeof piece === "string",
      keyOf: (pieces) => (/^[ ']/.test(textOf(pieces)) ? openingKey(textOf(pieces)) : undefined),
      async advance(steps) {
        const extensions = steps.flatMap(({ state, symbol }) =>
          state.branches.map((from) => ({ from, tokens: [symbol as number] })),
        );
        const read = await decoder.extend(extensions, { full: true });
        return steps.map((_, at) => stateOf(read.slice(at * instances.length, (at + 1) * instances.length)));
      },
    });
    for (const { symbols, ...beam } of beams) {
      const hypothesis = `[${opening}]${textOf(symbols.filter((piece) => piece !== FULL_STOP))}`;
      if (isWellFormed({ premise, hypothesis }) && !wordsOf(hypothesis.replaceAll(/\[.\]/g, "")).some(isSpecific))
        proposals.push({ ...beam, hypothesis });
    }
  }
  return proposals.sort(byScore);
}
