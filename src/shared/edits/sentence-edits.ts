import { TercetError } from "../error.ts";
import type { Mention } from "../mention.ts";
import { extentOf } from "../phrase.ts";
import { MAX_SENTENCE_LENGTH, type Sentence } from "../sentence.ts";
import type { Span } from "../span.ts";
import { spansOf, type Triplet } from "../triplet.ts";
import type { Editor } from "./editor.ts";
import { indexAt, type Passage, withSentence } from "./passage.ts";
import { withoutProvisional } from "./suggest.ts";
import { setStatus } from "./triplet-edits.ts";

export function review(
  passage: Passage,
  sentence: Sentence,
  seen: { readonly accept: readonly string[]; readonly reject: readonly string[] },
  editor: Editor,
): Passage {
  const present = new Set(sentence.triplets.map((triplet) => triplet.id));
  if (!seen.accept.every((id) => present.has(id))) {
    throw new TercetError("not-found", "This sentence's suggestions have just changed. Look at them again.");
  }
  let result = withSentence(passage, sentence, { reviewed: editor.signature });
  for (const triplet of sentence.triplets) {
    if (seen.accept.includes(triplet.id)) result = setStatus(result, triplet, "accept", editor);
    else if (seen.reject.includes(triplet.id)) result = setStatus(result, triplet, "reject", editor);
  }
  const index = indexAt(result, sentence.start);
  return result.with(index, withoutProvisional(result[index]!));
}

/** Both halves stay reviewed if the whole was. The note and the flag stay with the first. */
export function split(passage: Passage, sentence: Sentence, at: number): Passage {
  const cut = Math.max(0, at - sentence.start);
  const left = sentence.text.slice(0, cut).trimEnd();
  const right = sentence.text.slice(cut).trimStart();
  if (!left || !right || (!left.isWellFormed() && sentence.text.isWellFormed())) {
    throw new TercetError("bad-input", "A sentence can be split only between two of its characters.");
  }
  const start = sentence.start + sentence.text.length - right.length;
  const endsInLeft = (spans: readonly Span[]): boolean => extentOf(spans)[1] <= start;
  const triplets = sentence.triplets.filter(
    (triplet) => !triplet.provisional || endsInLeft(spansOf(triplet)) || extentOf(spansOf(triplet))[0] >= start,
  );
  const half = (isFirst: boolean): Pick<Sentence, "triplets" | "mentions" | "submissions"> => {
    const holdsTriplet = (triplet: Triplet): boolean => endsInLeft(spansOf(triplet)) === isFirst;
    const holdsMention = ({ spans }: Mention): boolean => endsInLeft(spans) === isFirst;
    return {
      triplets: triplets.filter(holdsTriplet),
      mentions: sentence.mentions.filter(holdsMention),
      submissions: sentence.submissions?.map((one) => ({
        ...one,
        triplets: one.triplets.filter(holdsTriplet),
        mentions: one.mentions?.filter(holdsMention),
      })),
    };
  };
  const first: Sentence = {
    ...sentence,
    text: left,
    gap: sentence.text.slice(left.length, start - sentence.start),
    ...half(true),
    suggestedBy: undefined,
  };
  const second: Sentence = {
    document: sentence.document,
    start,
    text: right,
    gap: sentence.gap,
    ...half(false),
    reviewed: sentence.reviewed,
  };
  return passage.toSpliced(indexAt(passage, sentence.start), 1, first, second);
}

/** The whole is reviewed only if both halves were. */
export function join(passage: Passage, first: Sentence): Passage {
  const index = indexAt(passage, first.start);
  const second = passage[index + 1];
  if (!second) throw new TercetError("bad-input", "This is the document's last sentence.");
  const text = first.text + first.gap + second.text;
  if (text.length > MAX_SENTENCE_LENGTH) {
    throw new TercetError("bad-input", `A sentence can have at most ${MAX_SENTENCE_LENGTH} characters.`);
  }
  return passage.toSpliced(index, 2, {
    document: first.document,
    start: first.start,
    text,
    gap: second.gap,
    triplets: [...first.triplets, ...second.triplets],
    mentions: [...first.mentions, ...second.mentions],
    submissions: joinedSubmissions(first, second),
    reviewed: second.reviewed && first.reviewed,
    note: [first.note, second.note].filter(Boolean).join("\n") || undefined,
    flagged: first.flagged ?? second.flagged,
  });
}

function joinedSubmissions({ submissions: left }: Sentence, { submissions: right }: Sentence): Sentence["submissions"] {
  const names = (submissions: Sentence["submissions"] = []): string =>
    JSON.stringify(submissions.map((one) => one.annotator));
  if (names(left) !== names(right)) {
    throw new TercetError(
      "bad-input",
      "These sentences were handed in by different annotators, so they cannot be joined.",
    );
  }
  return left?.map((one, index) => {
    const other = right![index]!;
    const mentions = [...(one.mentions ?? []), ...(other.mentions ?? [])];
    return {
      ...one,
      triplets: [...one.triplets, ...other.triplets],
      mentions: mentions.length > 0 ? mentions : undefined,
    };
  });
}
