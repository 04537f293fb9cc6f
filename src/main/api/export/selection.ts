import type { ExportReport } from "../../../shared/contract/documents.ts";
import { Status } from "../../../shared/decision.ts";
import type { AnnotatedDocument } from "../../../shared/document.ts";
import { isProvisional } from "../../../shared/edits/suggest.ts";
import type { Split } from "../../../shared/formats.ts";
import { spansKey } from "../../../shared/phrase.ts";
import type { Sentence } from "../../../shared/sentence.ts";
import type { Writing } from "../../formats/writing.ts";
import { matcherOf } from "../../project/matcher.ts";
import { outlinesOf, outlineTriplet, type SentenceOutline } from "../../project/outline.ts";
import { sentenceId } from "../../project/shard.ts";
import type { Snapshot } from "../../project/snapshot.ts";
import { pacer } from "../../text/pacer.ts";
import { excerptsOf, type Standing } from "./excerpts.ts";
import { splitSentences } from "./splits.ts";

/** What an export takes of a project. */
export interface Selection {
  readonly repeats?: ExportReport["repeats"];
  splitOf(document: AnnotatedDocument): Split | undefined;
  /** The document with the wanted triplets, or its excerpts, or nothing. */
  partsOf(document: AnnotatedDocument): AnnotatedDocument[];
}

function idsOf(sentences: readonly SentenceOutline[]): Set<string> {
  return new Set(sentences.map(({ header, start }) => sentenceId({ document: header.id, start })));
}

export async function select(
  snapshot: Snapshot,
  writing: Writing,
  signal: AbortSignal | undefined,
): Promise<Selection> {
  const { format, statuses = ["accepted"], filter, split } = writing.options;
  const matcher = matcherOf(filter, snapshot.state);
  const passing: SentenceOutline[] = [];
  if (split || !matcher.passesAll) {
    for await (const [, outline] of outlinesOf(snapshot, { signal }))
      for (const sentence of matcher.sentences(outline)) passing.push(sentence);
  }
  const splitting = split && (await splitSentences(passing, split, pacer(signal)));
  writing.lose(`Documents have no "${split?.by}", so each is split by itself`, splitting?.ungrouped ?? 0);
  const chosen = matcher.passesAll ? undefined : idsOf(passing);
  const barred = idsOf(split?.dropRepeats ? splitting!.repeated : []);
  const takesAll = Status.options.every((status) => statuses.includes(status));

  function standingOf(sentence: Sentence): Standing {
    if (barred.size > 0 && barred.has(sentenceId(sentence))) return "barred";
    return !chosen || chosen.has(sentenceId(sentence)) ? "chosen" : "passed-over";
  }

  function narrowed(sentence: Sentence, standing: Standing): Sentence {
    const candidates = standing === "chosen" ? sentence.triplets : [];
    const triplets = candidates.filter(
      (triplet) => statuses.includes(triplet.status) && (!chosen || matcher.triplet(outlineTriplet(sentence, triplet))),
    );
    const countAccepted = (all: Sentence["triplets"]): number =>
      all.filter(({ status }) => status === "accepted").length;
    // Without one of its triplets a sentence is not complete, and the missing one must not pass for a negative.
    const isComplete = standing === "chosen" && countAccepted(triplets) === countAccepted(sentence.triplets);
    const ends = new Set(triplets.flatMap(({ head, tail }) => [spansKey(head.spans), spansKey(tail.spans)]));
    const mentions = sentence.mentions
      .filter(({ status }) => status === "accepted" || statuses.includes(status))
      .filter((mention) => !isProvisional(mention) || ends.has(spansKey(mention.spans)));
    const isSame = triplets.length === sentence.triplets.length && mentions.length === sentence.mentions.length;
    if (isSame && isComplete && !sentence.submissions) return sentence;
    return {
      ...sentence,
      triplets,
      mentions,
      reviewed: isComplete ? sentence.reviewed : undefined,
      submissions: takesAll && standing === "chosen" ? sentence.submissions : undefined,
    };
  }

  return {
    repeats: splitting?.repeats,
    splitOf: ({ header }) => splitting?.splits.get(header.id),
    partsOf(document) {
      const standings = document.sentences.map(standingOf);
      if (!standings.includes("chosen")) return [];
      const sentences = document.sentences.map((sentence, index) => narrowed(sentence, standings[index]!));
      const isAllChosen = standings.every((standing) => standing === "chosen");
      if (isAllChosen && sentences.every((sentence, index) => sentence === document.sentences[index]))
        return [document];
      const whole = { ...document, sentences };
      // Offsets without text are of use only if they refer to the whole document.
      const isWhole = format === "offsets" || isAllChosen;
      return (isWhole ? [whole] : excerptsOf(writing, whole, standings)).map((part) => ({
        ...part,
        entities: snapshot.entitiesOf(part.sentences),
      }));
    },
  };
}
