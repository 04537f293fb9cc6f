import type { Audit } from "../../../shared/assessment.ts";
import { withoutProvisional } from "../../../shared/edits/suggest.ts";
import { TercetError } from "../../../shared/error.ts";
import { extractorInUse } from "../../../shared/extractor-in-use.ts";
import type { JobOptions } from "../../../shared/progress.ts";
import type { Sentence } from "../../../shared/sentence.ts";
import type { Draft } from "../../project/draft.ts";
import type { StepInfo } from "../../project/project.ts";
import { materialOf, type Source } from "../material.ts";
import { extractorPath } from "../extractor.ts";
import { inRandomOrder } from "../random-sentences.ts";

/** Draws sentences about which nothing is decided or imported, and takes their suggestions away. */
export async function drawAudit(draft: Draft, count: number): Promise<StepInfo> {
  const drawn: { shard: number; sentence: Sentence }[] = [];
  const candidates = inRandomOrder(draft.snapshot, { reviewed: false, audit: false }, ({ triplets }) =>
    triplets.every(({ status, origin }) => status === "suggested" && origin === "model"),
  );
  for await (const { shard, sentence } of candidates) {
    const bare = withoutProvisional(sentence);
    if (bare.triplets.length > 0 || bare.submissions) continue;
    if (drawn.push({ shard: shard.id, sentence: { ...bare, audit: true, suggestedBy: undefined } }) === count) break;
  }
  if (drawn.length === 0) {
    throw new TercetError("not-found", "Every sentence has decisions or imported triplets, so none can be drawn.");
  }
  for (const [shard, group] of Map.groupBy(drawn, (each) => each.shard)) {
    const sentences = group.map(({ sentence }) => sentence);
    await draft.putSentences(shard, sentences);
  }
  return { description: `Draw ${drawn.length === 1 ? "a sentence" : `${drawn.length} sentences`} for the blind audit` };
}

/** Scores the extractor in use on sentences that were annotated without its suggestions, and that it never learnt. */
export async function auditOf(source: Source, options: JobOptions): Promise<Audit> {
  const name = extractorInUse(source.snapshot.state.settings);
  const material = await materialOf(source, name.kind, options);
  const reviewed = material.audited.filter(({ complete }) => complete);
  const path = extractorPath(source.folder, name, source.snapshot.state.settings.extractors);
  const assessment = await material.assess(path, reviewed, {
    ...options,
    background: true,
  });
  return { ...name, drawn: material.audited.length, ...assessment };
}
