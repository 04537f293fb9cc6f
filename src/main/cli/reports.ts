// The training screen's reports.
import { type Assessment, confusionOf, type VersionAssessment } from "../../shared/assessment.ts";
import type { Statement } from "../../shared/edits/suggest.ts";
import { TercetError } from "../../shared/error.ts";
import { extractorInUse } from "../../shared/extractor-in-use.ts";
import { STARTER } from "../../shared/extractor-version.ts";
import type { Source, Study } from "../api/material.ts";
import { explore, findVersion, projectExtractor } from "../api/extractor.ts";
import { nextToLearnFrom } from "../api/learning-order.ts";
import { auditOf, drawAudit } from "../api/reports/audit.ts";
import { crossCheck } from "../api/reports/cross-check.ts";
import { learningCurve } from "../api/reports/curve.ts";
import { assessVersion } from "../api/reports/held-out.ts";
import { viewOf } from "../api/views.ts";
import { Project } from "../project/project.ts";
import { readProject } from "../project/reader.ts";
import { evaluateFiles } from "./evaluate.ts";
import { startModels } from "./models.ts";
import { printJson, runCancellably, warn } from "./terminal.ts";
import { writing } from "./write-project.ts";

/** Has the models read a project, which may be open in a window. */
export async function studying<Result>(folder: string, study: Study<Result>): Promise<Result> {
  await using project = await readProject(folder);
  using models = startModels();
  const result = await runCancellably((job) => study({ folder, snapshot: project.snapshot, models }, job));
  warn(project.notices);
  return result;
}

function scoresRecord({ version, kind, accepted, found, scores, intervals, ...rest }: VersionAssessment): object {
  return { extractor: version, kind, accepted, found, scores, intervals, ...(kind === "labelled" && byLabel(rest)) };
}

function byLabel({ labels, findings }: Pick<Assessment, "labels" | "findings">): object {
  const confusion = confusionOf(findings).map(({ findings: cases, ...cell }) => ({ ...cell, count: cases.length }));
  return { labels, confusion };
}

export async function evaluate(path: string, options: { gold?: string; extractor?: string }): Promise<void> {
  if (options.gold !== undefined) return printJson(await evaluateFiles(options.gold, path));
  const assessment = await studying(path, async (source, job) => {
    const { settings, shards } = source.snapshot.state;
    if (shards.every(({ counts }) => counts.reviewed === 0)) {
      throw new TercetError("bad-input", `${path} has no reviewed sentence to score the extractor on.`);
    }
    const name = options.extractor === undefined ? extractorInUse(settings) : findVersion(settings, options.extractor);
    return assessVersion(source, name, Infinity, job);
  });
  const { version, kind, sentences } = assessment;
  if (sentences === 0) {
    const cause =
      version === STARTER
        ? `No reviewed sentence consists of ${kind} triplets alone, so none can score the ${kind} extractor.`
        : `${version} has trained on every reviewed sentence, so none can score it. Review more sentences, then train again.`;
    throw new TercetError("bad-input", cause);
  }
  await printJson({ heldOutSentences: sentences, ...scoresRecord(assessment) });
}

export async function audit(folder: string, { draw }: { draw?: number }): Promise<void> {
  if (draw !== undefined) {
    return writing(Project.open(folder), async (workspace) => {
      const { summary } = await workspace.edit((draft) => drawAudit(draft, draw));
      return `Done: ${summary.undo}. Review them in the window, from its Training screen.`;
    });
  }
  const result = await studying(folder, auditOf);
  const { drawn, sentences } = result;
  if (sentences === 0) {
    const cause =
      drawn === 0 ? "has no blind audit yet. Begin one with --draw 30" : "has no reviewed sentence in its audit yet";
    throw new TercetError("bad-input", `${folder} ${cause}.`);
  }
  await printJson({ drawn, reviewedSentences: sentences, ...scoresRecord(result) });
}

export function curve(folder: string): Promise<void> {
  return writing(Project.open(folder), (workspace) =>
    workspace.read(async (snapshot) => {
      using models = startModels();
      return JSON.stringify(await runCancellably((job) => learningCurve({ folder, snapshot, models }, job)));
    }),
  );
}

/** Where a sentence is. The window goes to it by its number. */
async function placeRecord({ snapshot }: Source, key: string): Promise<object> {
  const { position, header, text } = await viewOf(snapshot, await snapshot.locate(key));
  return { sentence: position + 1, document: header.name, text };
}

export function mistakes(folder: string): Promise<void> {
  const wordsOf = (triplet?: Statement): object | null =>
    triplet ? { head: triplet.head.text, label: triplet.label, tail: triplet.tail.text } : null;
  return studying(folder, async (source, job) => {
    for (const { sentence, kind, doubt, accepted, found } of (await crossCheck(source, job)).mistakes) {
      const verdict = { kind, doubt: Number(doubt.toFixed(4)), accepted: wordsOf(accepted), found: wordsOf(found) };
      await printJson({ ...(await placeRecord(source, sentence)), ...verdict });
    }
  });
}

export function next(folder: string, { count }: { count: number }): Promise<void> {
  return studying(folder, async (source, job) => {
    const { snapshot, models } = source;
    const extractor = projectExtractor(folder, snapshot.state.settings);
    const keys = await nextToLearnFrom(snapshot, { count, queued: [] }, (inputs) =>
      explore(models, extractor, inputs, job),
    );
    for (const key of keys) await printJson(await placeRecord(source, key));
  });
}
