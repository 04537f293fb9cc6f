// 95% confidence intervals.

export type Interval = readonly [low: number, high: number];

/** The normal quantile for 95% confidence. */
const Z = 1.96;
/** Student's quantiles for 1 to 10 degrees of freedom. */
const T = [12.71, 4.3, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23];

/** Wilson's interval of a share. Unlike a bootstrap, it stays wide when a handful of cases are all right or all wrong. */
export function wilson(hits: number, trials: number): Interval {
  const centre = (hits + Z ** 2 / 2) / (trials + Z ** 2);
  const spread = trials === 0 ? 0 : (hits * (trials - hits)) / trials;
  const half = (Z * Math.sqrt(spread + Z ** 2 / 4)) / (trials + Z ** 2);
  return [Math.max(0, centre - half), Math.min(1, centre + half)];
}

export function sumOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

export function meanOf(values: readonly number[]): number {
  return sumOf(values) / values.length;
}

/** Student's interval of the mean of at least two values. */
export function meanInterval(values: readonly number[]): [low: number, high: number] {
  const [mean, freedom] = [meanOf(values), values.length - 1];
  const variance = sumOf(values.map((value) => (value - mean) ** 2)) / freedom;
  const half = (T[freedom - 1] ?? Z + 2.6 / freedom) * Math.sqrt(variance / values.length);
  return [mean - half, mean + half];
}
