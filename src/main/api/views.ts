import { basename } from "node:path";
import type { ProjectSummary, SentenceView, TermMatch } from "../../shared/contract/views.ts";
import { reachOf } from "../../shared/edits/apply.ts";
import { isPending, isProvisional } from "../../shared/edits/suggest.ts";
import type { Term } from "../../shared/entity.ts";
import { stampOf } from "../../shared/extractor-in-use.ts";
import { overlap, phraseAt, spansKey } from "../../shared/phrase.ts";
import { endOfGap, type Sentence } from "../../shared/sentence.ts";
import { keyOf } from "../project/shard.ts";
import type { Located, Snapshot } from "../project/snapshot.ts";
import { countsOf, type State } from "../project/state.ts";
import { termFinder } from "../text/terms.ts";
import { keptExamples } from "./examples/store.ts";
import { paceOf } from "./pace.ts";

export function summaryOf(folder: string, state: State, notices: ReadonlySet<string>): ProjectSummary {
  const { schema, extractors, terms, assignment } = state.settings;
  return {
    folder,
    name: basename(folder),
    counts: countsOf(state.shards),
    schema,
    extractors,
    terms: terms.length,
    examples: keptExamples(state).length,
    assignment,
    undo: state.undo.at(-1)?.description,
    redo: state.redo.at(-1)?.description,
    pace: paceOf(state.undo),
    notices: [...notices],
  };
}

export function keyAt({ shard, sentence }: Located): string {
  return keyOf(shard.id, sentence);
}

/** The place among all the project's sentences, from 0, of the one at `index` in a shard. */
export function positionOf({ shards }: State, shard: number, index: number): number {
  return shards.reduce((sum, { id, counts }) => (id < shard ? sum + counts.sentences : sum), index);
}

export async function viewOf(snapshot: Snapshot, located: Located): Promise<SentenceView> {
  const { shard, header, index, sentence } = located;
  const { settings } = snapshot.state;
  const reach = reachOf(sentence);
  const context = (await snapshot.passage(located, reach))
    .filter((other) => other !== located && overlap(reach, [[other.sentence.start, endOfGap(other.sentence)]]) > 0)
    .map((other) => ({ ...other.sentence, key: keyAt(other) }));
  return {
    ...sentence,
    key: keyAt(located),
    position: positionOf(snapshot.state, shard.id, index),
    header,
    pending: !settings.assignment?.blind && isPending(sentence, stampOf(settings)),
    context,
    entities: snapshot.entitiesOf([sentence, ...context]),
    termMatches: termMatchesOf(sentence, settings.terms),
  };
}

export function viewsOf(snapshot: Snapshot, sentences: readonly Located[]): Promise<SentenceView[]> {
  return Array.fromAsync(sentences, (located) => viewOf(snapshot, located));
}

/** The term list's suggestions, except where a mention has been decided. */
function termMatchesOf(sentence: Sentence, terms: readonly Term[]): TermMatch[] {
  const decided = new Set(
    sentence.mentions.flatMap((mention) => (isProvisional(mention) ? [] : spansKey(mention.spans))),
  );
  return termFinder(terms)(sentence.text)
    .map(({ span: [start, end], term }) => {
      const phrase = phraseAt(sentence, [[sentence.start + start, sentence.start + end]]);
      return { ...phrase, type: term.type, externalId: term.id };
    })
    .filter(({ spans }) => !decided.has(spansKey(spans)));
}
