// How the opinions on a triplet become one logit. A label's trust grows from 0 to 1 with its corrections. The project's
// predictor takes over from the starter's almost at once, and the verifier fades slowly, since its mistakes are other
// ones. At a trust of 0 nothing has changed. The weights were chosen on CoNLL04's dev split.

/** From this trust on, the starter's predictor has no say. */
const TAKE_OVER = 0.2;
const [PREDICTOR_WEIGHT, VERDICT_WEIGHT] = [0.4, 0.8];
/** At no trust, after the take-over, and at full trust. A predictor spreads its belief over rival bounds and pairs. */
const INTERCEPTS = { found: [0.15, 0.7, 1.2], given: [0.5, 0.5, 0] } as const;
/** The verifier can be sure and wrong about a label, so a verdict counts for at most this over the trust. */
const VERDICT_BOUND = 1.2;

/** The intercepts were chosen with this many labels. The prior falls no further beyond the second number. */
const [USUAL_LABELS, MANY_LABELS] = [5, 20];

export interface Opinions {
  readonly starter: number;
  readonly learned: number;
  readonly verdict: number;
  readonly trust: number;
}

export function learnedShare(trust: number): number {
  return Math.min(1, (trust / TAKE_OVER) ** 2);
}

/** The more labels there are, the less likely is each, and the more chances there are for a false alarm. */
export function crowding(labels: number, trust: number): number {
  return (1 - learnedShare(trust)) * Math.log(USUAL_LABELS / Math.min(Math.max(labels, USUAL_LABELS), MANY_LABELS));
}

function between(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function predictedLogit({ starter, learned, trust }: Omit<Opinions, "verdict">): number {
  return between(starter, learned, learnedShare(trust));
}

export function mixedLogit(task: keyof typeof INTERCEPTS, opinions: Opinions): number {
  const [{ trust, verdict }, [untaught, takenOver, trusted]] = [opinions, INTERCEPTS[task]];
  const bounded = Math.sign(verdict) * Math.min(Math.abs(verdict), VERDICT_BOUND / trust);
  const predicted = predictedLogit(opinions);
  const advised =
    PREDICTOR_WEIGHT * predicted + VERDICT_WEIGHT * bounded + between(untaught, takenOver, learnedShare(trust));
  return between(advised, predicted + trusted, trust);
}
