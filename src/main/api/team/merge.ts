import { readdir, realpath } from "node:fs/promises";
import { basename, join } from "node:path";
import type { MergedPackage, MergeReport } from "../../../shared/contract/team.ts";
import { indexAt, type Passage } from "../../../shared/edits/passage.ts";
import { submissionOf, withSubmission } from "../../../shared/edits/reconcile.ts";
import { TercetError } from "../../../shared/error.ts";
import { extentOf } from "../../../shared/phrase.ts";
import type { JobOptions } from "../../../shared/progress.ts";
import { endOfGap, type Sentence } from "../../../shared/sentence.ts";
import type { Span } from "../../../shared/span.ts";
import type { Submission } from "../../../shared/team.ts";
import { spansOf } from "../../../shared/triplet.ts";
import { documentsOf } from "../../project/documents.ts";
import type { Draft } from "../../project/draft.ts";
import { isProject } from "../../project/load.ts";
import { findSentences } from "../../project/query.ts";
import { readProject } from "../../project/reader.ts";
import { applyRewrite } from "../../project/rewrite.ts";
import { sentenceId } from "../../project/shard.ts";
import type { Snapshot } from "../../project/snapshot.ts";
import { causeOf } from "../../project/system-error.ts";
import { newId } from "../../text/ids.ts";
import { pacer } from "../../text/pacer.ts";
import type { Workspace } from "../workspace.ts";

/** One undo step. A fault in any package fails the whole of it. `folders` are absolute. */
export async function mergePackages(
  workspace: Workspace,
  folders: readonly string[],
  { signal, onProgress }: JobOptions,
): Promise<MergeReport> {
  const sources = await packagesIn(folders, workspace.project.folder);
  const packages: MergedPackage[] = [];
  let known = new Set<string>();
  const { summary } = await workspace.edit(async (draft) => {
    known = new Set(draft.state.settings.schema.labels.map(({ name }) => name));
    const seen = new Map<string, string>();
    for (const [index, folder] of sources.entries()) {
      onProgress?.({ stage: `Merging ${basename(folder)}`, fraction: index / sources.length });
      await using source = await readProject(folder);
      packages.push(await draftMerge(draft, { folder, snapshot: source.snapshot, seen }, signal));
      for (const notice of source.notices) workspace.project.notices.add(notice);
    }
    return { description: sources.length === 1 ? "Merge a work package" : `Merge ${sources.length} work packages` };
  });
  const newLabels = summary.schema.labels.map(({ name }) => name).filter((name) => !known.has(name));
  return { packages, newLabels, disputed: await workspace.read(countDisputed) };
}

export async function countDisputed(snapshot: Snapshot): Promise<number> {
  return (await findSentences(snapshot, { filter: { disputed: true, reviewed: false }, offset: 0, limit: 0 })).total;
}

/** The projects that the folders are, or else hold, each once and never the project itself. */
async function packagesIn(folders: readonly string[], project: string): Promise<string[]> {
  const own = await realpath(project);
  const found = new Set<string>();
  for (const folder of folders) {
    const names = await readdir(folder).catch((error: unknown) => {
      throw new TercetError("bad-input", `${folder} cannot be read as a folder: ${causeOf(error)}.`);
    });
    const candidates = (await isProject(folder)) ? [folder] : names.sort().map((name) => join(folder, name));
    const projects = await Array.fromAsync(candidates, async (path) =>
      (await isProject(path)) ? realpath(path) : own,
    );
    const others = projects.filter((path) => path !== own);
    if (others.length === 0) {
      throw new TercetError("no-project", `${folder} holds no work package, nor any other project than this one.`);
    }
    for (const path of others) found.add(path);
  }
  return [...found];
}

interface Source {
  readonly folder: string;
  readonly snapshot: Snapshot;
  /** The folder from which this merge has taken each annotator's review of each sentence. */
  readonly seen: Map<string, string>;
}

function hasDecisions({ triplets }: Sentence): boolean {
  return triplets.some(({ status }) => status !== "suggested");
}

/** The documents that someone has worked on, by id. */
async function workIn(snapshot: Snapshot, signal: AbortSignal | undefined): Promise<Map<string, Passage>> {
  const pause = pacer(signal);
  const work = new Map<string, Passage>();
  for await (const { header, sentences } of documentsOf(snapshot)) {
    await pause();
    const isWorkedOn = sentences.some((one) => one.reviewed || one.flagged || one.note || hasDecisions(one));
    if (isWorkedOn) work.set(header.id, sentences);
  }
  return work;
}

async function draftMerge(draft: Draft, source: Source, signal: AbortSignal | undefined): Promise<MergedPackage> {
  const { folder, snapshot, seen } = source;
  const work = await workIn(snapshot, signal);
  const name = snapshot.state.settings.assignment?.annotator ?? basename(folder);
  const editor = { schema: draft.state.settings.schema, newId };
  const counts = { merged: 0, unchanged: 0, unfinished: 0 };
  const met = new Set<string>();
  const merged: Sentence[] = [];

  function change(sentence: Sentence): Sentence {
    met.add(sentence.document);
    const theirs = counterparts(work.get(sentence.document)!, sentence);
    const submission = submissionFor(sentence, theirs, name);
    if (!submission) {
      if (theirs.some((one) => one.reviewed || hasDecisions(one))) counts.unfinished++;
      return withRemarks(sentence, theirs, name);
    }
    const rival = seen.getOrInsert(`${sentenceId(sentence)} ${submission.annotator}`, folder);
    if (rival !== folder) {
      const cause = `${rival} and ${folder} both have a review of the same sentence by "${submission.annotator}"`;
      throw new TercetError("bad-input", `${cause}. Merge only the one that is to count.`);
    }
    const result = withSubmission(sentence, submission, editor);
    counts[result === sentence ? "unchanged" : "merged"]++;
    if (result === sentence) return withRemarks(sentence, theirs, submission.annotator);
    merged.push(result);
    // Retraining asks which kind of suggestions the reviewer saw.
    return withRemarks({ ...result, suggestedBy: theirs.at(-1)!.suggestedBy }, theirs, submission.annotator);
  }

  await applyRewrite(
    draft,
    { select: (outline) => outline.filter(({ header }) => work.has(header.id)), change },
    { signal },
  );
  draft.put(
    "entities",
    snapshot.entitiesOf(merged).filter(({ id }) => !draft.state.entities.has(id)),
  );
  return { folder, ...counts, unknownDocuments: work.size - met.size };
}

/** A package's sentences that share text with one of the project. Either side may have split or joined some. */
function counterparts(document: Passage, { start, text }: Sentence): Passage {
  return document.slice(indexAt(document, start), indexAt(document, start + text.length - 1) + 1);
}

/** Nothing unless every part of the sentence is reviewed. */
function submissionFor(sentence: Sentence, theirs: Passage, name: string): Submission | undefined {
  if (!theirs.every(({ reviewed }) => reviewed)) return undefined;
  // What has no spans at all belongs where its own sentence starts.
  const endsHere = (spans: readonly Span[], holder: Sentence): boolean => {
    const end = Math.max(extentOf(spans)[1], holder.start + 1);
    return sentence.start < end && end <= endOfGap(sentence);
  };
  return submissionOf(
    { annotator: name, ...theirs.at(-1)!.reviewed },
    {
      triplets: theirs.flatMap((one) => one.triplets.filter((triplet) => endsHere(spansOf(triplet), one))),
      mentions: theirs.flatMap((one) => one.mentions.filter(({ spans }) => endsHere(spans, one))),
    },
  );
}

/** Takes over flags, and notes under their writer's name. */
function withRemarks(sentence: Sentence, theirs: Passage, name: string): Sentence {
  const notes = theirs.flatMap(({ note }) => (note && !sentence.note?.includes(note) ? [`${name}: ${note}`] : []));
  const flagged = sentence.flagged ?? theirs.find((one) => one.flagged)?.flagged;
  if (notes.length === 0 && flagged === sentence.flagged) return sentence;
  return { ...sentence, flagged, note: [sentence.note, ...notes].filter(Boolean).join("\n") || undefined };
}
