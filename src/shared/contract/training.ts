import { oc, type } from "@orpc/contract";
import { z } from "zod";
import type { ExtractorVersion } from "../extractor-version.ts";
import { job } from "./job.ts";
import type { Update } from "./views.ts";

/** The versions, and which one is in use, are in the project's summary. */
export const training = {
  /** Makes a version, and uses it from then on unless its outcome is "worse". Editing goes on meanwhile. */
  retrain: oc.input(z.object({ thorough: z.boolean().optional() })).output(job<ExtractorVersion>()),
  /** Goes back to a version, or to "starter". */
  restore: oc.input(z.object({ version: z.string() })).output(type<Update>()),
};
