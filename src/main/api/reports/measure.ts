import type { Measure } from "../../../shared/assessment.ts";
import { type Interval, wilson } from "../../../shared/interval.ts";
import { scoresOf, type Tally } from "../../training/tally.ts";

/** F1 is 2J / (1 + J), where J is the matched share of all the triplets that either side has, so J's interval gives F1's. */
export function measureOf(tallies: readonly Tally[]): Measure {
  const total = (count: keyof Tally): number => tallies.reduce((sum, tally) => sum + tally[count], 0);
  const [matched, found, accepted] = [total("matched"), total("predicted"), total("gold")];
  const [low, high] = wilson(matched, found + accepted - matched);
  const f1: Interval = [(2 * low) / (1 + low), (2 * high) / (1 + high)];
  const intervals = { precision: wilson(matched, found), recall: wilson(matched, accepted), f1 };
  return { accepted, found, scores: scoresOf(tallies), intervals };
}
