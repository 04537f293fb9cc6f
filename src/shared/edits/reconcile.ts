import type { Signature } from "../decision.ts";
import type { Mention } from "../mention.ts";
import { spansKey } from "../phrase.ts";
import type { Sentence } from "../sentence.ts";
import { attributesKey, claimKey, type Submission, supportersOf } from "../team.ts";
import type { Triplet } from "../triplet.ts";
import type { Editor } from "./editor.ts";
import { withoutProvisional } from "./suggest.ts";

/** Stands for whoever reviewed a sentence before it was imported. */
const UNNAMED = "imported";

/** A review as it is handed in: the decided triplets and the accepted mentions. */
export function submissionOf(
  { annotator = UNNAMED, time = "", blind }: Partial<Signature>,
  { triplets, mentions }: Pick<Sentence, "triplets" | "mentions">,
): Submission {
  const accepted = mentions.filter(({ status }) => status === "accepted");
  return {
    annotator,
    time,
    blind,
    triplets: triplets.filter(({ status }) => status !== "suggested"),
    mentions: accepted.length > 0 ? accepted : undefined,
  };
}

/** Changes with any decision, but not when a label is renamed. */
function editionOf({ triplets, mentions = [] }: Submission): string {
  return JSON.stringify([
    triplets.map(({ id, history }) => [id, history?.at(-1)?.time, history?.length]),
    mentions.map(({ spans, signature }) => [spans, signature?.time]),
  ]);
}

/**
 * Adds an annotator's review to a sentence, in place of any earlier one of theirs. A review that the project had made
 * itself counts as one more. What all accept is accepted, and what only some do becomes a suggestion. Decisions made
 * in the project stand. The sentence is reviewed only if nobody disagrees. A review that it has already changes nothing.
 */
export function withSubmission(
  sentence: Sentence,
  submission: Submission,
  editor: Omit<Editor, "signature">,
): Sentence {
  const earlier = sentence.submissions ?? (sentence.reviewed ? [submissionOf(sentence.reviewed, sentence)] : []);
  const replaced = earlier.find(({ annotator }) => annotator === submission.annotator);
  if (replaced && editionOf(replaced) === editionOf(submission)) return sentence;

  const submissions = [...earlier.filter((other) => other !== replaced), submission];
  submissions.sort((a, b) => a.annotator.localeCompare(b.annotator));
  const present = withoutProvisional(sentence);
  const triplets = reconciled(present.triplets, earlier, submissions, editor);
  const claims = (some: readonly Triplet[]): Set<string> =>
    new Set(some.filter(({ status }) => status === "accepted").map((triplet) => claimKey(triplet, editor.schema)));
  const agrees = (one: Submission): boolean => claims(one.triplets).symmetricDifference(claims(triplets)).size === 0;
  const { annotator, time, blind } = submission;
  return {
    ...sentence,
    triplets,
    mentions: withMentionsOf(submission, replaced, present.mentions),
    submissions,
    // An audit counts only what was annotated without suggestions.
    audit: blind && sentence.audit,
    reviewed: submissions.every(agrees) && agreeOnMentions(submissions) ? { annotator, time, blind } : undefined,
  };
}

function reconciled(
  present: readonly Triplet[],
  earlier: readonly Submission[],
  submissions: readonly Submission[],
  { schema, newId }: Omit<Editor, "signature">,
): Triplet[] {
  const claimOf = (triplet: Triplet): string => claimKey(triplet, schema);
  const byClaim = (some: readonly Submission[]): Map<string, Triplet[]> =>
    Map.groupBy(
      some.flatMap(({ triplets }) => triplets),
      claimOf,
    );
  const [before, now] = [byClaim(earlier), byClaim(submissions)];

  /** Whether it is the project's own: a decision that nobody handed in, or an imported suggestion that nobody judged. */
  function stays(triplet: Triplet): boolean {
    const claim = claimOf(triplet);
    if (triplet.status === "suggested") return !before.has(claim) && !now.has(claim);
    return !before.get(claim)?.some(({ history }) => history?.at(-1)?.time === triplet.history?.at(-1)?.time);
  }
  const result = present.filter(stays);
  const deleted = new Set(before.keys()).difference(new Set(present.map(claimOf)));
  const decided = deleted.union(new Set(result.map(claimOf)));

  for (const [claim, versions] of now) {
    if (decided.has(claim)) continue;
    const triplet = versions.find(({ status }) => status === "accepted") ?? versions[0]!;
    const support = supportersOf(triplet, submissions, schema).length;
    const history = versions.flatMap((version) => version.history ?? []).sort((a, b) => a.time.localeCompare(b.time));
    result.push({
      ...triplet,
      // Two annotators can take one suggestion in different directions.
      id: result.some(({ id }) => id === triplet.id) ? newId() : triplet.id,
      status: support === submissions.length ? "accepted" : support > 0 ? "suggested" : "rejected",
      history: history.length > 0 ? history : undefined,
    });
  }
  // The keys act on the first triplet, which should be one that is in dispute.
  return result.sort((a, b) => Number(b.status === "suggested") - Number(a.status === "suggested"));
}

/** Some spans have one mention only, so the first to be decided stays. */
function withMentionsOf(
  submission: Submission,
  replaced: Submission | undefined,
  present: readonly Mention[],
): Mention[] {
  const edition = ({ spans, signature }: Mention): string => `${spansKey(spans)} ${signature?.time}`;
  const outdated = new Set(replaced?.mentions?.map(edition));
  const kept = present.filter((mention) => !outdated.has(edition(mention)));
  const bySpans = new Map(kept.map((mention) => [spansKey(mention.spans), mention]));
  for (const mention of submission.mentions ?? []) {
    const key = spansKey(mention.spans);
    if ((bySpans.get(key)?.status ?? "suggested") === "suggested") bySpans.set(key, mention);
  }
  return [...bySpans.values()];
}

function agreeOnMentions(submissions: readonly Submission[]): boolean {
  const mentions = submissions.flatMap((submission) => submission.mentions ?? []);
  return Map.groupBy(mentions, ({ spans }) => spansKey(spans))
    .values()
    .every((same) => new Set(same.map(({ type, attributes }) => `${type} ${attributesKey(attributes)}`)).size === 1);
}
