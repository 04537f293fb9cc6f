import { copyFile, mkdir, rename, rm } from "node:fs/promises";
import { basename, join, sep } from "node:path";
import type { Share, SplitReport, SplitRequest } from "../../../shared/contract/team.ts";
import { isInferred } from "../../../shared/edits/infer.ts";
import type { Entity } from "../../../shared/entity.ts";
import { TercetError } from "../../../shared/error.ts";
import { type Extractors, STARTER } from "../../../shared/extractor-version.ts";
import type { JobOptions } from "../../../shared/progress.ts";
import type { Sentence } from "../../../shared/sentence.ts";
import type { Assignment } from "../../../shared/team.ts";
import { documentsOf } from "../../project/documents.ts";
import { filesIn, syncFolder } from "../../project/durable-file.ts";
import { pathIn } from "../../project/layout.ts";
import { isVacant } from "../../project/load.ts";
import { outlinesOf } from "../../project/outline.ts";
import { Project } from "../../project/project.ts";
import { ShardFiller } from "../../project/shard-filler.ts";
import type { Snapshot } from "../../project/snapshot.ts";
import { saving } from "../../project/system-error.ts";
import { newId } from "../../text/ids.ts";
import { pacer } from "../../text/pacer.ts";
import { Counter } from "../tally.ts";
import { allot, type Lot, sentencesIn } from "./allot.ts";

/** The project that is split. */
interface Source {
  readonly folder: string;
  readonly snapshot: Snapshot;
}

/** `request.folder` is absolute. */
export async function splitProject(source: Source, request: SplitRequest, options: JobOptions): Promise<SplitReport> {
  const { folder, annotators, overlap, blind = false, all = false } = request;
  const names = packageNames(basename(source.folder), annotators);
  if ((folder + sep).startsWith(source.folder + sep)) {
    throw new TercetError("bad-input", `${folder} lies within the project. Put the packages elsewhere.`);
  }
  if (!(await isVacant(folder))) {
    throw new TercetError("file-exists", `${folder} is not empty. Work packages need a new or empty folder.`);
  }
  const { shared, own } = allot(await documentsToDo(source.snapshot, all, options), annotators.length, overlap);
  const lots = own.map((documents) => [...shared, ...documents]);

  // They take their names only once all are whole.
  const staging = join(folder, `.${newId()}.tmp`);
  await saving(folder, async () => {
    await mkdir(staging, { recursive: true });
    try {
      for (const [index, annotator] of annotators.entries()) {
        options.onProgress?.({ stage: `Packing for ${annotator}`, fraction: index / annotators.length });
        await writePackage(source, join(staging, names[index]!), { annotator, blind }, lots[index]!, options.signal);
      }
      for (const name of names) await rename(join(staging, name), join(folder, name));
      await syncFolder(folder);
    } finally {
      await rm(staging, { recursive: true });
    }
  });
  const packages = annotators.map((annotator, index) => ({
    annotator,
    folder: join(folder, names[index]!),
    ...shareOf(lots[index]!),
  }));
  return { packages, shared: shareOf(shared) };
}

function shareOf(lots: readonly Lot[]): Share {
  return { documents: lots.length, sentences: sentencesIn(lots) };
}

/** Folder names that differ on every file system. */
function packageNames(project: string, annotators: readonly string[]): string[] {
  const names = annotators.map((name) =>
    `${project} - ${name.slice(0, 40)}`.replaceAll(/[\p{Cc}\p{Cs}<>:"/\\|?*]|[. ]$/gu, "_"),
  );
  const folded = names.map((name) => name.normalize().toLowerCase());
  const twice = annotators.find((_, index) => folded.indexOf(folded[index]!) !== index);
  if (twice)
    throw new TercetError("bad-input", `"${twice}" is too like another annotator's name. Give each their own.`);
  return names;
}

/** The documents with a sentence that nobody has reviewed, or else `all`. */
async function documentsToDo(snapshot: Snapshot, all: boolean, { signal }: JobOptions): Promise<Lot[]> {
  const sizes = new Counter();
  const open = new Set<string>();
  for await (const [, outline] of outlinesOf(snapshot, { signal })) {
    for (const { header, reviewed, disputed } of outline) {
      sizes.add(header.id);
      if (all || !(reviewed || disputed)) open.add(header.id);
    }
  }
  if (open.size === 0) {
    const cause =
      sizes.size === 0 ? "The project has no documents" : "Every document is reviewed, and those were left out";
    throw new TercetError("bad-input", `${cause}, so there is nothing to hand out.`);
  }
  return Array.from(open, (id) => ({ id, sentences: sizes.get(id)! }));
}

/** A sentence as nobody has decided it: blind, only its text; otherwise with what it has as suggestions. */
function undecided(sentence: Sentence, blind: boolean): Sentence {
  const { document, start, text, gap, suggestedBy } = sentence;
  if (blind) return { document, start, text, gap, triplets: [], mentions: [] };
  const offered = <Item extends { status: string }>(items: Item[]): Item[] =>
    items.filter(({ status }) => status !== "rejected").map((item) => ({ ...item, status: "suggested" }));
  const triplets = offered(sentence.triplets.filter((triplet) => !isInferred(triplet))).map((triplet) => ({
    ...triplet,
    history: undefined,
  }));
  const mentions = offered(sentence.mentions).map((mention) => ({ ...mention, signature: undefined }));
  return { document, start, text, gap, triplets, mentions, suggestedBy };
}

async function writePackage(
  source: Source,
  folder: string,
  assignment: Assignment,
  lots: readonly Lot[],
  signal: AbortSignal | undefined,
): Promise<void> {
  const { snapshot } = source;
  const { schema, terms, extractors } = snapshot.state.settings;
  const wanted = new Set(lots.map(({ id }) => id));
  const pause = pacer(signal);
  await using project = await Project.create(folder);
  const aids = assignment.blind ? {} : { terms, extractors: await copyExtractors(source.folder, folder, extractors) };
  // It is no undo step, so that the annotator cannot undo their documents away.
  await project.edit(
    async (draft) => {
      draft.putSettings({ schema, assignment, ...aids });
      const filler = new ShardFiller(draft, pause);
      const entities: Entity[][] = [];
      for await (const document of documentsOf(snapshot)) {
        await pause();
        if (!wanted.has(document.header.id)) continue;
        const sentences = document.sentences.map((sentence) => undecided(sentence, assignment.blind));
        await filler.add({ ...document, sentences });
        entities.push(snapshot.entitiesOf(sentences));
      }
      await filler.flush();
      draft.put("entities", [...new Set(entities.flat())]);
    },
    () => {},
  );
}

/** Copies the versions in use. Nothing retrains by itself there, so everyone gets the same suggestions. */
async function copyExtractors(from: string, to: string, extractors: Extractors): Promise<Extractors> {
  const inUse = new Set([extractors.current, extractors.currentLabelled ?? STARTER]);
  for (const name of await filesIn(pathIn(from, "extractors"), /\.safetensors$/)) {
    if (inUse.has(name.split(".")[0]!))
      await copyFile(pathIn(from, "extractors", name), pathIn(to, "extractors", name));
  }
  const versions = extractors.versions.filter(({ id }) => inUse.has(id));
  return { ...extractors, versions, automatic: false };
}
