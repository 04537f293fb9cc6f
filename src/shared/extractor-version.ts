import { z } from "zod";

/** The version name of the extractors that ship with Tercet, one of each kind. */
export const STARTER = "starter";

/** An open extractor takes its relations from the text, and a labelled one from the schema. */
export const ExtractorKind = z.enum(["open", "labelled"]);
export type ExtractorKind = z.infer<typeof ExtractorKind>;

const Scores = z.object({ precision: z.number(), recall: z.number(), f1: z.number() });

/** How much of a project is decided: the reviewed sentences, and the accepted and rejected triplets. */
export const Decisions = z.object({ reviewed: z.int(), accepted: z.int(), rejected: z.int() });
export type Decisions = z.infer<typeof Decisions>;

/** The result of one retraining. */
export const ExtractorVersion = z.object({
  /** "v1", "v2" and so on, through both kinds. */
  id: z.string().regex(/^v\d+$/),
  /** Open unless it says otherwise. */
  kind: ExtractorKind.optional(),
  time: z.string(),
  thorough: z.boolean(),
  /** Nobody asked for it, so newer ones will displace it. */
  automatic: z.literal(true).optional(),
  /** The name of the user's own encoder, if it has one. */
  encoder: z.string().optional(),
  /** It runs on the multilingual encoder. */
  multilingual: z.literal(true).optional(),
  /** The project's decisions when it began. */
  decisions: Decisions.optional(),
  /** The fingerprint of the labels and types that a labelled one trained with. */
  labelSet: z.string().optional(),
  /** How many synthetic examples it was given. */
  examples: z.int().optional(),
  outcome: z.enum(["promoted", "unmeasured", "worse"]),
  trainedSentences: z.number(),
  heldOutSentences: z.number(),
  scores: z.object({ before: Scores, after: Scores }).optional(),
  seconds: z.number(),
});
export type ExtractorVersion = z.infer<typeof ExtractorVersion>;

const VersionId = z.union([z.literal(STARTER), ExtractorVersion.shape.id]);

export const Extractors = z.object({
  /** The open version in use. */
  current: VersionId,
  /** The labelled version in use, which is the starter unless it is given. */
  currentLabelled: VersionId.optional(),
  versions: z.array(ExtractorVersion),
  /** How many versions were ever made, so that no id is used twice. */
  made: z.int(),
  /** The kind of suggestions that the user chose. Without a choice, it is labelled once there are labels. */
  kind: ExtractorKind.optional(),
  /** Quick retraining runs by itself unless this is false. */
  automatic: z.boolean().optional(),
  /** The name of the user's own encoder, on which labelled versions are trained. */
  encoder: z.string().optional(),
  /** The open starter and new versions run on the multilingual encoder, except labelled ones that have `encoder`. */
  multilingual: z.literal(true).optional(),
});
export type Extractors = z.infer<typeof Extractors>;
