import { rm } from "node:fs/promises";
import type { LearningCurve } from "../../../shared/assessment.ts";
import { TercetError } from "../../../shared/error.ts";
import { extractorInUse } from "../../../shared/extractor-in-use.ts";
import { STARTER } from "../../../shared/extractor-version.ts";
import type { JobOptions } from "../../../shared/progress.ts";
import { seededRandom, shuffled } from "../../nn/random.ts";
import { TRIAL } from "../../project/layout.ts";
import { chooseHoldOut, splitBy } from "../../training/held-out.ts";
import { materialOf, type Source } from "../material.ts";
import { extractorPath, partOf } from "../extractor.ts";
import { SAMPLE_SENTENCES } from "./held-out.ts";

const SHARES = [1 / 8, 1 / 4, 1 / 2, 1];
const MIN_HELD_OUT = 8;
const MIN_TRAINING = 5;

/** Retrains quickly on nested random shares of the decisions, and scores each on the same held-out fifth. */
export async function learningCurve(source: Source, job: JobOptions): Promise<LearningCurve> {
  const { settings } = source.snapshot.state;
  const { kind } = extractorInUse(settings);
  const material = await materialOf(source, kind, job);
  const holdOut = chooseHoldOut(material.decided) === "group" ? "group" : "sentence";
  const split = splitBy(holdOut, material.decided);
  const random = seededRandom(0);
  const [training, heldOut] = [shuffled(split.training, random), shuffled(split.heldOut, random)];
  const sizes = SHARES.map((share) => Math.round(share * training.length)).filter((size) => size >= MIN_TRAINING);
  if (heldOut.length < MIN_HELD_OUT || sizes.length === 0) {
    throw new TercetError("nothing-to-train", "A learning curve needs about 50 reviewed sentences. Review some more.");
  }

  const sample = heldOut.slice(0, SAMPLE_SENTENCES);
  const out = extractorPath(source.folder, { kind, version: TRIAL }, settings.extractors);
  const points: LearningCurve["points"] = [];
  try {
    for (const [index, size] of [0, ...sizes].entries()) {
      const stage = size === 0 ? "Scoring the starter" : `Training on ${size.toLocaleString("en")} sentences`;
      const half = (part: number): JobOptions =>
        partOf({ ...job, background: true }, 2 * index + part, 2 * (sizes.length + 1), stage);
      const run = { out, thorough: false, current: STARTER };
      const share = new Set(training.slice(0, size));
      const latestFirst = material.decided.filter((sentence) => share.has(sentence));
      const trainedSentences = size && (await material.train(latestFirst, run, half(0))).trainedSentences;
      const path = size === 0 ? extractorPath(source.folder, { kind, version: STARTER }, settings.extractors) : out;
      const { accepted, found, scores, intervals } = await material.assess(path, sample, half(1));
      points.push({ trainedSentences, accepted, found, scores, intervals });
    }
  } finally {
    await rm(out, { force: true });
  }
  return { heldOutSentences: sample.length, points };
}
