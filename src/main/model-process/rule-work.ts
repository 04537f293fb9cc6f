// The model process's jobs for open rules.
import { join } from "node:path";
import { TercetError } from "../../shared/error.ts";
import type { Audit, AuditRequest, ModelAudit } from "../../shared/rule-audit.ts";
import type { AssessedRule, AssessmentRequest, Induction, InductionRequest, Rule } from "../../shared/rule.ts";
import { LANGUAGE_MODELS, WEIGHTS_FILE } from "../models/catalog.ts";
import { checksum } from "../models/download.ts";
import { languageModelNamed } from "../models/own-language-model.ts";
import { modelName } from "../models/own-model.ts";
import { paths } from "../paths.ts";
import { cellsOf, scoreGrid } from "../rules/audit.ts";
import { assess, induce } from "../rules/induce.ts";
import { EXAMPLES, type Inducer, NO_EXAMPLES } from "../rules/prompts.ts";
import type { Extractors } from "./extractors.ts";
import type { OnProgress } from "./promotion.ts";

/** Adapters fit only the model that they were trained on. Any other reads examples. */
export async function inducerNamed(
  name: string | undefined,
  extractors: Extractors,
): Promise<Inducer & AsyncDisposable> {
  const isTuned = languageModelNamed(name) === LANGUAGE_MODELS["135M"];
  const model = await extractors.languageModel(name, isTuned ? paths.inducer : undefined);
  return {
    model,
    prompts: isTuned ? NO_EXAMPLES : EXAMPLES,
    [Symbol.asyncDispose]: () => model[Symbol.asyncDispose](),
  };
}

export async function induceRules(
  request: InductionRequest,
  extractors: Extractors,
  onProgress: OnProgress,
): Promise<Induction> {
  await using inducer = await inducerNamed(request.model, extractors);
  await using entailment = await extractors.entailment();
  return await induce(inducer, entailment.resource, request, onProgress);
}

export async function assessRules(request: AssessmentRequest, extractors: Extractors): Promise<AssessedRule[]> {
  await using inducer = await inducerNamed(request.model, extractors);
  await using entailment = await extractors.entailment();
  return await assess(inducer, entailment.resource, request);
}

export async function checkRules(
  { rules }: { rules: readonly Rule[] },
  extractors: Extractors,
): Promise<AssessedRule[]> {
  await using entailment = await extractors.entailment();
  const scores = await entailment.resource.scores(rules);
  return rules.map(({ premise, hypothesis }, at) => ({ premise, hypothesis, entailment: scores[at]!, instances: [] }));
}

export async function auditModels(
  { plan, models: names, precision = "float32" }: AuditRequest,
  extractors: Extractors,
  onProgress: OnProgress,
): Promise<Audit> {
  if (names.length < 1 || names.length > 2)
    throw new TercetError("bad-input", "An audit takes one model, or two to compare.");
  const models: ModelAudit[] = [];
  for (const name of names) {
    await using model = await extractors.languageModel(name, undefined, precision);
    const scores = await scoreGrid(model, plan, (done) =>
      onProgress({ stage: `Scoring the grid with ${name}`, fraction: (models.length + done) / names.length }),
    );
    models.push({
      model: modelName(languageModelNamed(name)),
      checksum: await checksum(join(await extractors.languageModelFolder(name), WEIGHTS_FILE)),
      precision,
      scores,
      cells: cellsOf(plan, scores),
    });
  }
  return { plan, models, ...(models[1] && { difference: cellsOf(plan, models[1].scores, models[0]!.scores) }) };
}
