import { oc, type } from "@orpc/contract";
import { z } from "zod";
import type { Audit, CrossCheck, LearningCurve, VersionAssessment } from "../assessment.ts";
import { ExtractorKind, type ExtractorVersion } from "../extractor-version.ts";
import { job } from "./job.ts";
import type { Update } from "./views.ts";

/** `kind` tells the two starters apart, and is by default the kind in use. */
const Version = z.object({ version: z.string(), kind: ExtractorKind.optional() });

export const Configuration = z.object({
  kind: ExtractorKind.optional(),
  automatic: z.boolean().optional(),
  /** A folder with a BERT encoder for the next labelled versions, or null for the default one. */
  encoder: z.string().min(1).nullable().optional(),
  /** Whether to use the multilingual encoder. A change goes on with the latest open version on the chosen encoder. */
  multilingual: z.boolean().optional(),
});
export type Configuration = z.infer<typeof Configuration>;

/** The versions, and which ones are in use, are in the project's summary. Only `drawAudit` is an undo step. */
export const training = {
  /** Makes a version of the kind in use, and uses it unless its outcome is "worse". Editing goes on meanwhile. */
  retrain: oc.input(z.object({ thorough: z.boolean().optional() })).output(job<ExtractorVersion>()),
  /** Goes back to a version, or to "starter", and so to its kind of suggestions. */
  restore: oc.input(Version).output(type<Update>()),
  configure: oc.input(Configuration).output(type<Update>()),
  /** Writes a version to a file, or replaces one with it. */
  export: oc.input(z.object({ version: z.string(), path: z.string().min(1) })).output(type<void>()),
  /** The same file, for a host without dialogs. */
  download: oc.input(z.object({ version: z.string() })).output(type<Blob>()),

  /** Scores a version on a sample of the reviewed sentences that it did not train on. */
  assess: oc.input(Version).output(job<VersionAssessment>()),
  /** Trains on more and more of the decisions. It makes no version. */
  curve: oc.output(job<LearningCurve>()),
  /** Has each decided sentence predicted by a labelled extractor that did not train on it. */
  crossCheck: oc.output(job<CrossCheck>()),
  /** Adds random sentences without decisions to the blind audit. */
  drawAudit: oc.input(z.object({ count: z.int().min(1).max(1000) })).output(type<Update>()),
  /** Scores the extractor in use on the audit's reviewed sentences. */
  audit: oc.output(job<Audit>()),
};
