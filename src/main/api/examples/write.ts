import type { ExampleOrder, Written } from "../../../shared/contract/examples.ts";
import { hasPassed } from "../../../shared/curation.ts";
import { TercetError } from "../../../shared/error.ts";
import type { Label } from "../../../shared/schema.ts";
import type { ModelProcess } from "../../model-process/client.ts";
import type { State } from "../../project/state.ts";
import { writeExamples } from "../../synthesis/rounds.ts";
import { labelSetOf, type ModelOptions } from "../extractor.ts";
import type { Workspace } from "../workspace.ts";
import { type Brief, briefFor } from "./commission.ts";
import { addExamples, examplesOf, type NewExample } from "./store.ts";

export function findLabel({ settings }: State, name: string): Label {
  const label = settings.schema.labels.find((each) => each.name === name);
  if (!label) throw new TercetError("not-found", `There is no label "${name}".`);
  return label;
}

/** Has a label's examples written, and hands each batch to `onBatch`, those that failed a check too. */
export async function commissionExamples(
  models: ModelProcess,
  { commission, sources }: Brief,
  { model, ...goal }: Pick<ExampleOrder, "count" | "negatives" | "model"> & { readonly seed: number },
  options: ModelOptions,
  onBatch: (examples: NewExample[]) => Promise<unknown>,
): Promise<Written> {
  const written = { stated: 0, negatives: 0, filtered: 0 };
  const report = (): void => {
    const [done, wanted] = [written.stated + written.negatives, goal.count + goal.negatives];
    options.onProgress?.({ stage: `${commission.label}: ${done} of ${wanted}`, fraction: Math.min(1, done / wanted) });
  };
  report();
  const batches = writeExamples({ ...commission, model }, goal, (request) =>
    models.run("synthesize", request, options),
  );
  for await (const batch of batches) {
    for (const each of batch)
      written[!hasPassed(each) ? "filtered" : each.kind === "stated" ? "stated" : "negatives"]++;
    await onBatch(batch.map((example) => ({ ...example, score: Number(example.score.toFixed(4)), sources })));
    report();
  }
  return written;
}

export async function writeIntoProject(
  workspace: Workspace,
  models: ModelProcess,
  order: ExampleOrder,
  options: ModelOptions,
): Promise<Written> {
  const { folder, state } = workspace.project;
  const request = { label: findLabel(state, order.label), labelSet: labelSetOf(state.settings), like: order.like };
  const brief = await workspace.read((snapshot) => briefFor({ folder, snapshot, models }, request, options));
  const seed = examplesOf(state).at(-1)?.number ?? 0;
  return commissionExamples(models, brief, { ...order, seed }, { ...options, background: true }, (batch) =>
    workspace.edit((draft) => {
      // The label may have been renamed meanwhile.
      findLabel(draft.state, order.label);
      addExamples(draft, batch);
    }),
  );
}
