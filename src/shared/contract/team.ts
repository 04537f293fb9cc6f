import { oc, type } from "@orpc/contract";
import { z } from "zod";
import { Name } from "../schema.ts";
import { job } from "./job.ts";

export const MAX_ANNOTATORS = 100;

export const SplitRequest = z.object({
  /** A new or empty folder, which gets a project for each annotator. */
  folder: z.string().min(1),
  annotators: z.array(Name).min(1).max(MAX_ANNOTATORS),
  /** The share of the sentences that everyone gets, rounded up to whole documents. */
  overlap: z.number().min(0).max(1),
  blind: z.boolean().optional(),
  /** Also hands out the documents that are reviewed already. */
  all: z.boolean().optional(),
});
export type SplitRequest = z.infer<typeof SplitRequest>;

export interface Share {
  readonly documents: number;
  readonly sentences: number;
}

export interface SplitReport {
  readonly packages: (Share & { readonly annotator: string; readonly folder: string })[];
  /** What is in every package, if there are several. */
  readonly shared: Share;
}

/** Counts of sentences, except where it says otherwise. */
export interface MergedPackage {
  readonly folder: string;
  /** Reviews that were new or changed. */
  readonly merged: number;
  /** Reviews that the project had already. */
  readonly unchanged: number;
  /** Left out: they have decisions, but are not reviewed. */
  readonly unfinished: number;
  /** Left out: the number of documents that the project lacks. */
  readonly unknownDocuments: number;
}

export interface MergeReport {
  readonly packages: MergedPackage[];
  /** Labels that the project lacked. */
  readonly newLabels: string[];
  /** Sentences of the whole project that now await adjudication. */
  readonly disputed: number;
}

/** Pooled over pairs of annotators. A score is null where it is undefined. */
export interface AgreementScores {
  /** The accepted triplets of both sides. */
  readonly triplets: number;
  readonly exactF1: number | null;
  readonly overlappingF1: number | null;
  /** The pairs of mentions that both sides labelled, on which `kappa` is taken. */
  readonly labelledPairs: number;
  /** Fleiss' kappa. */
  readonly kappa: number | null;
}

export interface AgreementGroup extends AgreementScores {
  /** Whether both, neither or one of two annotators worked blind. */
  readonly mode: "blind" | "assisted" | "mixed";
  readonly sentences: number;
  /** Null stands for the triplets without a label. */
  readonly labels: (AgreementScores & { readonly label: string | null })[];
  readonly pairs: (AgreementScores & { readonly annotators: readonly string[] })[];
}

export interface Agreement {
  readonly annotators: { readonly name: string; readonly sentences: number }[];
  /** Only the modes in which two annotators share a sentence. */
  readonly groups: AgreementGroup[];
  readonly disputed: number;
}

export const team = {
  /** Writes work packages, all or none, and leaves the project as it is. */
  split: oc.input(SplitRequest).output(job<SplitReport>()),
  /** Takes in the reviews of other projects, as one undo step. A folder may also be one that holds projects. */
  merge: oc.input(z.object({ folders: z.array(z.string().min(1)).min(1) })).output(job<MergeReport>()),
  /** Measured on the reviews as they were handed in, so adjudication does not change it. */
  agreement: oc.output(type<Agreement>()),
};
