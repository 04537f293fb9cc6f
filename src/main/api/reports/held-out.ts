import type { VersionAssessment } from "../../../shared/assessment.ts";
import type { ExtractorName } from "../../../shared/extractor-in-use.ts";
import type { JobOptions } from "../../../shared/progress.ts";
import { readExtractorHeader } from "../../extraction/extractor-file.ts";
import { seededRandom, shuffled } from "../../nn/random.ts";
import { splitBy } from "../../training/held-out.ts";
import { materialOf, type Source } from "../material.ts";
import { extractorPath } from "../extractor.ts";

/** The window scores on a sample of this many sentences, so that it need not wait for long. */
export const SAMPLE_SENTENCES = 300;

/** Scores a version on the reviewed sentences that it did not train on. For a starter, those are all of them. */
export async function assessVersion(
  source: Source,
  name: ExtractorName,
  limit: number,
  options: JobOptions,
): Promise<VersionAssessment> {
  const material = await materialOf(source, name.kind, options);
  const path = extractorPath(source.folder, name, source.snapshot.state.settings.extractors);
  const { holdOut } = await readExtractorHeader(path);
  const unseen = holdOut
    ? splitBy(holdOut, material.decided).heldOut
    : material.decided.filter(({ complete }) => complete);
  const sample = shuffled(unseen, seededRandom(0)).slice(0, limit);
  return { ...name, ...(await material.assess(path, sample, { ...options, background: true })) };
}
