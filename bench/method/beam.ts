// Beam search over the predictor's spans: the baseline that the tree search is compared with.
import { likelihood } from "../../src/main/extraction/candidates.ts";
import type { Found } from "../../src/main/extraction/extract.ts";
import type { Extractor } from "../../src/main/extraction/extractor.ts";
import type { Piece } from "../../src/main/extraction/pieces.ts";
import { forbid, type Proposal } from "../../src/main/extraction/plays.ts";
import { type Step, STOP, toSpan } from "../../src/main/extraction/predictor-inputs.ts";
import { EMPTY_DRAFT, type WordTriplet } from "../../src/main/extraction/word-triplet.ts";

const MAX_TRIPLETS = 8;

/** The likeliest output that has a certain number of triplets. */
export interface Ending {
  readonly proposals: readonly Proposal[];
  readonly logProbability: number;
}

type Hypothesis = Step & Ending & Pick<Proposal, "probabilities">;

function extended(from: Hypothesis, action: number, probability: number, positions: number): Hypothesis {
  const slot = from.draft.indexOf(undefined);
  const draft = from.draft.with(slot, toSpan(action, positions));
  const probabilities = from.probabilities.with(slot, probability);
  const next = { ...from, draft, probabilities, logProbability: from.logProbability + Math.log(probability) };
  if (draft.includes(undefined)) return next;
  const triplet: WordTriplet = [draft[0]!, draft[1]!, draft[2]!];
  const proposals = [...from.proposals, { triplet, probabilities }];
  return { ...next, draft: EMPTY_DRAFT, earlier: [...from.earlier, triplet], proposals };
}

/** One ending for each number of triplets. An ending takes up no place in the beam. */
export async function beamEndings(
  { features, predictor }: Pick<Extractor, "features" | "predictor">,
  piece: Piece,
  width: number,
): Promise<Ending[]> {
  const prior = await predictor.read([piece], await features.of([piece]));
  const endings: Ending[] = [];
  let beam: Hypothesis[] = [
    { piece: 0, earlier: [], draft: EMPTY_DRAFT, proposals: [], probabilities: [1, 1, 1], logProbability: 0 },
  ];
  while (beam.length > 0 && endings.length <= MAX_TRIPLETS) {
    const rows = await prior.of(beam);
    if (beam[0]!.draft === EMPTY_DRAFT) {
      const stops = beam.map(({ proposals, logProbability }, index) => ({
        proposals,
        logProbability: logProbability + Math.log(rows[index]![STOP]!),
      }));
      endings.push(stops.reduce((a, b) => (b.logProbability > a.logProbability ? b : a)));
    }
    const best: Hypothesis[] = [];
    for (const [index, from] of beam.entries()) {
      const row = rows[index]!;
      forbid(row, from, prior.positions);
      let needed = best.length < width ? 0 : Math.exp(best.at(-1)!.logProbability - from.logProbability);
      for (let action = STOP + 1; action < row.length; action++) {
        if (row[action]! <= needed) continue;
        const next = extended(from, action, row[action]!, prior.positions);
        best.splice(best.findLastIndex((other) => other.logProbability >= next.logProbability) + 1, 0, next);
        if (best.length > width) best.pop();
        if (best.length === width) needed = Math.exp(best.at(-1)!.logProbability - from.logProbability);
      }
    }
    beam = best;
  }
  return endings;
}

/** A longer output is always less likely, so each triplet earns a bonus, which is tuned. */
export function bestEnding(endings: readonly Ending[], bonus: number): Found[] {
  const scoreOf = ({ proposals, logProbability }: Ending): number => logProbability + bonus * proposals.length;
  return endings
    .reduce((a, b) => (scoreOf(b) > scoreOf(a) ? b : a))
    .proposals.map((proposal) => ({
      triplet: proposal.triplet,
      confidence: likelihood(proposal),
      chosen: true,
      edge: { visits: 0, prior: likelihood(proposal), value: 0 },
    }));
}
