import { z } from "zod";
import type { Signature } from "../../../shared/decision.ts";
import { Metadata } from "../../../shared/document.ts";
import type { Phrase } from "../../../shared/phrase.ts";
import type { Triplet } from "../../../shared/triplet.ts";
import { confidenceOf, DocumentBuilder } from "../builder.ts";
import { type Claim, placeClaims } from "../claims.ts";
import { checked, Id, readJsonRecords } from "../json-records.ts";
import { type Reader, type Reading, RecordFault } from "../reading.ts";

const Names = z.array(z.string()).nullish();
const Result = z.object({
  id: Id.nullish(),
  type: z.string().nullish(),
  to_name: z.string().nullish(),
  value: z
    .object({ start: z.unknown().optional(), end: z.unknown().optional(), text: z.unknown().optional(), labels: Names })
    .nullish(),
  from_id: Id.nullish(),
  to_id: Id.nullish(),
  direction: z.enum(["right", "left", "bi"]).nullish(),
  labels: Names,
  score: z.number().nullish(),
});
type Result = z.infer<typeof Result>;

const Submission = z.object({
  result: z.array(Result).nullish(),
  was_cancelled: z.boolean().nullish(),
  completed_by: z.union([Id, z.object({ email: z.string().nullish(), id: Id.nullish() })]).nullish(),
  created_at: z.string().nullish(),
  model_version: Id.nullish(),
  score: z.number().nullish(),
});
type Submission = z.infer<typeof Submission>;

const Task = z.object({
  data: Metadata,
  meta: Metadata.nullish(),
  annotations: z.array(Submission).nullish(),
  completions: z.array(Submission).nullish(),
  /** Some exports list only their ids, so they are checked once they are needed. */
  predictions: z.array(z.unknown()).nullish(),
  drafts: z.array(z.unknown()).nullish(),
});

const Predictions = z.object({ predictions: z.array(Submission) });

/** The key of `data` that holds the text. The configuration would say, but is not exported. */
function textKey({ options, onColumns }: Reading, data: Metadata, results: readonly Result[]): string {
  const keys = Object.keys(data).filter((key) => typeof data[key] === "string");
  const longest = keys.toSorted((a, b) => (data[b] as string).length - (data[a] as string).length)[0];
  const key =
    options.textColumn ??
    [results.find(({ to_name }) => to_name)?.to_name, "text", longest].find((name) => keys.includes(name!));
  onColumns?.(keys, key ?? undefined);
  if (key && keys.includes(key)) return key;
  throw new RecordFault(`data: there is no text${key ? ` under "${key}"` : ""}.`);
}

function signatureOf({ completed_by: by, created_at }: Submission): Partial<Signature> {
  const annotator = typeof by === "object" ? (by?.email ?? by?.id) : by;
  const time = new Date(created_at ?? NaN);
  return {
    annotator: annotator ? annotator.replace(/^\d+$/, "Label Studio user $&") : undefined,
    time: Number.isNaN(time.valueOf()) ? undefined : time.toISOString(),
  };
}

function addResults(builder: DocumentBuilder, submission: Submission, status: "accepted" | "suggested"): void {
  const results = submission.result ?? [];
  const regions: (Claim & { id?: string | null; types: string[] })[] = [];
  for (const { id, type, value } of results) {
    const { start, end, text, labels } = value ?? {};
    if (type === "relation") continue;
    const isSpan = typeof start === "number" && typeof end === "number";
    if (isSpan) {
      regions.push({
        id,
        name: `the region ${id ?? ""}`.trim(),
        spans: [[start, end]],
        text: typeof text === "string" ? text : undefined,
        types: labels ?? [],
      });
    }
    if (!isSpan || (type && type !== "labels")) {
      builder.problems.push(
        `a result of the type "${type}" is left out: only labelled spans of plain text and relations are read.`,
      );
    }
  }
  const phrases = new Map<unknown, Phrase>();
  for (const [index, spans] of placeClaims(builder, regions, "code-points").entries()) {
    const { id, types } = regions[index]!;
    if (spans)
      for (const type of types.length > 0 ? types : [undefined])
        phrases.set(id, builder.addMention(spans, { type, status }));
  }

  const { annotator, time } = signatureOf(submission);
  function detailsOf({ score }: Result): Partial<Triplet> {
    if (status === "accepted") return { history: annotator && time ? [{ annotator, time, action: "add" }] : undefined };
    return {
      status,
      confidence: confidenceOf(score ?? submission.score),
      extractor: submission.model_version || undefined,
    };
  }
  for (const result of results.filter(({ type }) => type === "relation")) {
    const { from_id, to_id, direction, labels } = result;
    const [from, to] = [phrases.get(from_id), phrases.get(to_id)];
    if (!from || !to) {
      builder.loseTriplet(`a relation names the region ${from ? to_id : from_id}, which is missing.`);
      continue;
    }
    for (const label of labels?.length ? labels : [undefined]) {
      if (direction !== "left") builder.addTriplet({ head: from, tail: to, label, ...detailsOf(result) });
      if (direction === "left" || direction === "bi")
        builder.addTriplet({ head: to, tail: from, label, ...detailsOf(result) });
    }
  }
}

export const read: Reader = (reading) =>
  readJsonRecords(reading, Task, ({ data, meta, drafts, ...task }) => {
    const annotations = (task.annotations ?? task.completions ?? []).filter(({ was_cancelled }) => !was_cancelled);
    const listed = (task.predictions ?? []).filter((prediction) => typeof prediction === "object");
    const predictions = listed.length > 0 ? checked(Predictions, { predictions: listed }).predictions : [];
    const results = [...annotations, ...predictions].flatMap(({ result }) => result ?? []);
    const { [textKey(reading, data, results)]: text, ...others } = data;
    const builder = new DocumentBuilder({ text: text as string, metadata: { ...meta, ...others } });

    for (const annotation of annotations) addResults(builder, annotation, "accepted");
    if (annotations[0]) builder.reviewed = signatureOf(annotations[0]);
    else for (const prediction of predictions) addResults(builder, prediction, "suggested");

    if (annotations[0] && predictions[0])
      reading.log.note("The predictions of a task that has an annotation are left out.");
    if (annotations.length > 1)
      reading.log.note("Where a task has several annotations, the triplets of all of them are taken.");
    if (listed.length < (task.predictions?.length ?? 0))
      reading.log.note("The export lists some predictions by their ids only, so they cannot be read.");
    if (drafts?.length) builder.problems.push("its drafts are left out, since they were never submitted.");
    return builder;
  });
