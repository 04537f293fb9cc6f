import { z } from "zod";

/** The version name of the extractor that ships with Tercet. */
export const STARTER = "starter";

const Scores = z.object({ precision: z.number(), recall: z.number(), f1: z.number() });

/** The result of one retraining. */
export const ExtractorVersion = z.object({
  /** "v1", "v2" and so on. */
  id: z.string().regex(/^v\d+$/),
  time: z.string(),
  thorough: z.boolean(),
  outcome: z.enum(["promoted", "unmeasured", "worse"]),
  trainedSentences: z.number(),
  heldOutSentences: z.number(),
  scores: z.object({ before: Scores, after: Scores }).optional(),
  seconds: z.number(),
});
export type ExtractorVersion = z.infer<typeof ExtractorVersion>;

export const Extractors = z.object({
  /** The id of the version in use, or `STARTER`. */
  current: z.union([z.literal(STARTER), ExtractorVersion.shape.id]),
  versions: z.array(ExtractorVersion),
  /** How many versions were ever made, so that no id is used twice. */
  made: z.int(),
});
export type Extractors = z.infer<typeof Extractors>;
