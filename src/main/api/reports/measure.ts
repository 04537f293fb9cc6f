import type { Interval, Measure } from "../../../shared/assessment.ts";
import { scoresOf, type Tally } from "../../training/tally.ts";

/** The normal quantile for 95% confidence. */
const Z = 1.96;

/** Wilson's interval of a share. Unlike a bootstrap, it stays wide when a handful of cases are all right or all wrong. */
export function wilson(hits: number, trials: number): Interval {
  const centre = (hits + Z ** 2 / 2) / (trials + Z ** 2);
  const spread = trials === 0 ? 0 : (hits * (trials - hits)) / trials;
  const half = (Z * Math.sqrt(spread + Z ** 2 / 4)) / (trials + Z ** 2);
  return [Math.max(0, centre - half), Math.min(1, centre + half)];
}

/** F1 is 2J / (1 + J), where J is the matched share of all the triplets that either side has, so J's interval gives F1's. */
export function measureOf(tallies: readonly Tally[]): Measure {
  const total = (count: keyof Tally): number => tallies.reduce((sum, tally) => sum + tally[count], 0);
  const [matched, found, accepted] = [total("matched"), total("predicted"), total("gold")];
  const [low, high] = wilson(matched, found + accepted - matched);
  const f1: Interval = [(2 * low) / (1 + low), (2 * high) / (1 + high)];
  const intervals = { precision: wilson(matched, found), recall: wilson(matched, accepted), f1 };
  return { accepted, found, scores: scoresOf(tallies), intervals };
}
