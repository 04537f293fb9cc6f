// The swap test of a project's extractor and examples, and swapped copies to train on.
import { clauseOfLabel } from "../../../shared/clause-facts.ts";
import type { SwapFindings, SwapReport } from "../../../shared/contract/rules.ts";
import type { Update } from "../../../shared/contract/views.ts";
import type { Explored } from "../../../shared/edits/suggest.ts";
import type { Shown } from "../../../shared/example.ts";
import { meanInterval, meanOf } from "../../../shared/interval.ts";
import type { JobOptions } from "../../../shared/progress.ts";
import { fill, MAX_PHRASE_LENGTH } from "../../../shared/rule-clause.ts";
import { skewOf } from "../../../shared/rule-groups.ts";
import type { WordLists } from "../../../shared/rule-lists.ts";
import { type SwappedCopy, swappedCopies } from "../../../shared/rule-swap.ts";
import type { Sentence } from "../../../shared/sentence.ts";
import type { Span } from "../../../shared/span.ts";
import { seededRandom, shuffled } from "../../nn/random.ts";
import type { SentenceOutline } from "../../project/outline.ts";
import type { State } from "../../project/state.ts";
import { trainingSampler } from "../examples/commission.ts";
import { addExamples, keptExamples, markOf, type NewExample } from "../examples/store.ts";
import { findLabel } from "../examples/write.ts";
import { explore, partOf, projectExtractor } from "../extractor.ts";
import type { Source } from "../material.ts";
import { inRandomOrder } from "../random-sentences.ts";
import { labelledSentenceOf } from "../training-sentences.ts";
import type { Workspace } from "../workspace.ts";
import { listsOf } from "./store.ts";

const [MAX_TESTED, MAX_SEARCHED, MAX_COPIED, CHANGES_SHOWN] = [30, 2000, 200, 5];

/** A triplet to score in a sentence, and in its copies. */
interface Probe {
  readonly text: string;
  readonly spans: readonly Span[];
  readonly label?: string;
  readonly copies: readonly SwappedCopy[];
}

/** The mentions whose type says that they are no people. */
function things({ mentions, start }: Sentence): Span[] {
  const typed = mentions.filter(({ type }) => type && !/per|peop|human/i.test(type));
  return typed.flatMap(({ spans }) => spans.map(([from, to]): Span => [from - start, to - start]));
}

const versionsOf = (probe: Probe): Omit<Probe, "copies">[] => [
  probe,
  ...probe.copies.map((copy) => ({ ...copy, label: probe.label })),
];

/** `scores` follow each probe's versions in turn. */
function findingsOf(probes: readonly Probe[], scores: number[]): SwapFindings {
  const scored = probes.map(({ text, copies }) => {
    const score = scores.shift()!;
    return { text, score, copies: copies.map((copy) => ({ ...copy, score: scores.shift()! })) };
  });
  const shifts = scored.flatMap(({ score, copies }) =>
    [...Map.groupBy(copies, ({ dimension }) => dimension)].flatMap(([dimension, along]) => {
      const all = [{ to: along[0]!.from, score }, ...along];
      const mean = meanOf(all.map((each) => each.score));
      return all.map((each) => ({ dimension, group: each.to, shift: each.score - mean }));
    }),
  );
  const groups = [...Map.groupBy(shifts, ({ dimension, group }) => `${dimension} ${group}`)]
    .filter(([, same]) => same.length > 1)
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([, same]) => {
      const values = same.map(({ shift }) => shift);
      return { ...same[0]!, shift: meanOf(values), interval: meanInterval(values), names: [] };
    });
  const size = ({ score, copyScore }: SwapFindings["changes"][number]): number => Math.abs(score - copyScore);
  const changes = scored
    .map(({ text, score, copies }) => copies.map((copy) => ({ text, score, copy: copy.text, copyScore: copy.score })))
    .map((all) => all.reduce((a, b) => (size(b) > size(a) ? b : a)))
    .sort((a, b) => size(b) - size(a));
  return { sentences: probes.length, groups, changes: changes.slice(0, CHANGES_SHOWN) };
}

const endsOf = ({ head, tail }: Explored): Span[] => (tail ? [head, tail] : [head]);
const labelOf = (found: Explored): string | undefined => ("label" in found ? found.label : undefined);

/** Follows the extractor's best triplet of a sentence into the copies, where it scores 0 if it is not even explored. */
async function testExtractor(
  { folder, snapshot, models }: Source,
  lists: WordLists,
  job: JobOptions,
): Promise<SwapFindings> {
  const extractor = projectExtractor(folder, snapshot.state.settings);
  const sentences: Sentence[] = [];
  let searched = 0;
  const isShort = ({ folded }: SentenceOutline): boolean => folded.length <= MAX_PHRASE_LENGTH;
  for await (const { sentence } of inRandomOrder(snapshot, {}, isShort, seededRandom(0))) {
    if (swappedCopies(sentence.text, [], lists, things(sentence)).length > 0) sentences.push(sentence);
    if (sentences.length === 2 * MAX_TESTED || ++searched === MAX_SEARCHED) break;
  }
  const read = (all: readonly { text: string }[]): Promise<Explored[][]> =>
    explore(
      models,
      extractor,
      all.map(({ text }) => ({ text })),
      { ...job, background: true },
    );
  const found = await read(sentences);
  const probes = sentences
    .flatMap((sentence, index): Probe[] => {
      const best = found[index]!.find(({ chosen }) => chosen);
      const copies = best && swappedCopies(sentence.text, endsOf(best), lists, things(sentence));
      return best ? [{ text: sentence.text, spans: endsOf(best), label: labelOf(best), copies: copies! }] : [];
    })
    .slice(0, MAX_TESTED);
  const versions = probes.flatMap(versionsOf);
  const scores = (await read(versions)).map((explored, index) => {
    const { spans, label } = versions[index]!;
    const same = explored.filter((each) => labelOf(each) === label && endsOf(each).join() === spans.join());
    return Math.max(0, ...same.map(({ confidence }) => confidence));
  });
  return findingsOf(probes, scores);
}

function statedExamples(state: State): ReturnType<typeof keptExamples> {
  return keptExamples(state).filter(({ kind }) => kind === "stated");
}

async function testExamples(
  { snapshot: { state }, models }: Source,
  lists: WordLists,
  job: JobOptions,
): Promise<SwapFindings> {
  const probes = shuffled(statedExamples(state), seededRandom(0))
    .map(({ text, head, tail, label }) => ({
      text,
      label,
      spans: [head, tail],
      copies: swappedCopies(text, [head, tail], lists),
    }))
    .filter(
      ({ text, copies }) =>
        copies.length > 0 && [{ text }, ...copies].every((each) => each.text.length <= MAX_PHRASE_LENGTH),
    )
    .slice(0, MAX_TESTED);
  const rules = probes.flatMap(versionsOf).map(({ text, spans, label }) => {
    const [X, Y] = spans.map((span) => text.slice(...span));
    return { premise: text, hypothesis: fill(clauseOfLabel(findLabel(state, label!)), { X, Y }) };
  });
  const checked = rules.length > 0 ? await models.run("checkRules", { rules }, { ...job, background: true }) : [];
  return findingsOf(
    probes,
    checked.map(({ entailment }) => entailment),
  );
}

export async function swapTest(source: Source, job: JobOptions): Promise<SwapReport> {
  const { state } = source.snapshot;
  const lists = listsOf(state);
  const stage = (index: number, name: string): JobOptions => {
    job.onProgress?.({ stage: name, fraction: index / 2 });
    return partOf(job, index, 2);
  };
  return {
    extractor: await testExtractor(source, lists, stage(0, "Testing the extractor")),
    examples: await testExamples(source, lists, stage(1, "Testing the examples")),
    skews: skewOf(
      statedExamples(state).map(({ text }) => text),
      lists,
    ),
  };
}

/** Each original gets a copy with its genders turned, and one with names of one other origin. */
export async function addCopies(
  workspace: Workspace,
  job: JobOptions,
  verdict?: "kept",
): Promise<Update & { readonly added: number }> {
  let added = 0;
  const update = await workspace.edit(async (draft) => {
    const draw = await trainingSampler(draft.snapshot, job);
    const stating = await draw(
      ({ triplets }) => triplets.some(({ label, status }) => label && status === "accepted"),
      MAX_COPIED,
    );
    const originals: (NewExample & Shown & { kept?: Span[] })[] = [
      ...stating.flatMap((sentence) => {
        const common = { text: sentence.text, kept: things(sentence), sources: markOf(sentence.document) };
        return labelledSentenceOf(sentence).accepted.map((each) => ({
          ...each,
          ...common,
          kind: "stated" as const,
          score: 1,
          faults: [],
        }));
      }),
      ...statedExamples(draft.state)
        .filter(({ altered }) => altered !== "swapped")
        .slice(0, MAX_COPIED),
    ];
    const copies = originals.flatMap(({ text, head, tail, label, score, sources, kept }) => {
      const all = swappedCopies(text, [head, tail], listsOf(draft.state), kept);
      const { gender = [], origin = [] } = Object.groupBy(all, ({ dimension }) => dimension);
      const turn = text.length % (origin.length || 1);
      return [...gender, ...origin.slice(turn, turn + 1)].map(({ text, spans: [head, tail] }): NewExample => ({
        text,
        head,
        tail,
        label,
        kind: "stated",
        score,
        faults: [],
        verdict,
        altered: "swapped",
        sources,
      }));
    });
    added = addExamples(draft, copies).length;
    return { description: "Add swapped copies" };
  });
  return { ...update, added };
}
