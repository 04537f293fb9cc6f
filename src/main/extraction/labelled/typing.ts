// A span's entity type, and how well it suits the types that a label allows.
import type { EntityType } from "../../../shared/schema.ts";
import type { WordSpan } from "../word-triplet.ts";

/** Below this logit a span gets no type, unless its label asks for one. */
const UNTYPED = -3;
/** A predicted type can be wrong, so it takes at most this much from a triplet's logit. */
const WORST_FIT = -3;

export interface Typing {
  readonly span: WordSpan;
  readonly isKnown: boolean;
  /** The span under the best of the allowed types. `fit` is a log-probability, and -Infinity against a known type. */
  as(allowed?: readonly string[]): { span: WordSpan; type?: string; fit: number };
}

export function typingOf(
  span: WordSpan,
  known: { type?: string } | undefined,
  types: readonly EntityType[],
  logits: readonly number[],
): Typing {
  const ranked = types
    .map(({ name }, index) => ({ name, odds: Math.exp(logits[index]!) }))
    .toSorted((a, b) => b.odds - a.odds);
  const total = (some: typeof ranked): number => some.reduce((sum, { odds }) => sum + odds, Number.MIN_VALUE);
  return {
    span,
    isKnown: known !== undefined,
    as(allowed = []) {
      if (known?.type)
        return { span, type: known.type, fit: allowed.length === 0 || allowed.includes(known.type) ? 0 : -Infinity };
      const fitting = ranked.filter(({ name }) => allowed.includes(name));
      if (fitting[0])
        return { span, type: fitting[0].name, fit: Math.max(WORST_FIT, Math.log(total(fitting) / total(ranked))) };
      return { span, ...(ranked[0] && ranked[0].odds > Math.exp(UNTYPED) && { type: ranked[0].name }), fit: 0 };
    },
  };
}
