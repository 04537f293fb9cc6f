import type { Finding } from "../../../shared/assessment.ts";
import { statementOf } from "../../../shared/edits/suggest.ts";
import type { LabelledExtraction, LabelledSentence, LabelledSpans } from "../../../shared/labelled.ts";
import { overlap } from "../../../shared/phrase.ts";
import type { Span } from "../../../shared/span.ts";
import type { Placed } from "../collect.ts";

/** From the closest relation between two triplets to the loosest. */
const PAIRINGS = ["right", "direction", "label", "bounds"] as const;

/** An extractor misses much that is right, so its silence is weaker evidence than its saying something else. */
const WEIGHT_OF_SILENCE = 0.5;

const isSame = (one: Span, other: Span): boolean => one[0] === other[0] && one[1] === other[1];
const touches = (one: Span, other: Span): boolean => overlap([one], [other]) > 0;

function pairingOf(
  accepted: LabelledSpans,
  found: LabelledSpans,
  symmetric: ReadonlySet<string>,
): (typeof PAIRINGS)[number] | undefined {
  const forwards = (test: typeof isSame): boolean => test(accepted.head, found.head) && test(accepted.tail, found.tail);
  const backwards = (test: typeof isSame): boolean =>
    test(accepted.head, found.tail) && test(accepted.tail, found.head);
  if (!forwards(touches) && !backwards(touches)) return undefined;
  if (accepted.label !== found.label) return "label";
  const isSymmetric = symmetric.has(found.label);
  if (forwards(isSame) || (isSymmetric && backwards(isSame))) return "right";
  return isSymmetric || (forwards(touches) && !backwards(isSame)) ? "bounds" : "direction";
}

/**
 * Pairs a sentence's accepted triplets with the chosen ones, the closest first. In a sentence that is not complete,
 * a further triplet is `extra` only if it was rejected.
 */
export function findingsOf(
  sentence: Placed<LabelledSentence>,
  explored: readonly LabelledExtraction[],
  symmetric: ReadonlySet<string>,
): Finding[] {
  const isRight = (one: LabelledSpans, other: LabelledSpans): boolean => pairingOf(one, other, symmetric) === "right";
  const beliefIn = (triplet: LabelledSpans): number => explored.find((each) => isRight(triplet, each))?.confidence ?? 0;
  const findings: Finding[] = [];
  const add = (kind: Finding["kind"], doubt: number, accepted?: LabelledSpans, found?: LabelledSpans): void => {
    const [one, other] = [accepted, found].map((triplet) => triplet && statementOf(sentence, triplet));
    findings.push({ sentence: sentence.key, kind, accepted: one, found: other, doubt: Math.max(0, doubt) });
  };

  const unpaired = new Set(sentence.accepted);
  const chosen = new Set(explored.filter((each) => each.chosen));
  for (const kind of PAIRINGS) {
    for (const accepted of unpaired) {
      const found = chosen.values().find((each) => pairingOf(accepted, each, symmetric) === kind);
      if (!found) continue;
      unpaired.delete(accepted);
      chosen.delete(found);
      add(kind, found.confidence - beliefIn(accepted), accepted, found);
    }
  }
  for (const accepted of unpaired) add("missed", WEIGHT_OF_SILENCE * (1 - beliefIn(accepted)), accepted);
  for (const found of chosen) {
    const isRefused = sentence.complete || sentence.rejected.some((rejected) => isRight(rejected, found));
    if (isRefused) add("extra", found.confidence, undefined, found);
  }
  return findings;
}
