// One annotator's way through a sample, in a project of its own.
import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { completions } from "../../src/main/api/candidates.ts";
import { draftAction } from "../../src/main/api/edit.ts";
import { importInputs } from "../../src/main/api/import/import.ts";
import { nextToLearnFrom } from "../../src/main/api/learning-order.ts";
import { assessLabelled } from "../../src/main/api/reports/assessment.ts";
import { retrain } from "../../src/main/api/retrain.ts";
import { Suggester } from "../../src/main/api/suggester.ts";
import { isRetrainingDue } from "../../src/main/api/trainer.ts";
import { keyAt, viewOf } from "../../src/main/api/views.ts";
import { Workspace } from "../../src/main/api/workspace.ts";
import { startModels } from "../../src/main/cli/models.ts";
import { blobInput } from "../../src/main/formats/input.ts";
import { seededRandom } from "../../src/main/nn/random.ts";
import { Project } from "../../src/main/project/project.ts";
import { findSentences } from "../../src/main/project/query.ts";
import type { Dataset } from "../labels/datasets.ts";
import { annotate } from "./annotator.ts";
import { type Core, Screen } from "./screen.ts";

/** `blank` has no suggestions. The sample is shuffled, so its own order is a random one. */
export type Way = "blank" | "random" | "learning";

/** As many as the window picks at a time. */
const PICKS = 8;

export interface Replayed {
  /** The keys pressed so far, after each sentence. */
  readonly keys: number[];
  readonly retrainings: number;
  /** F1 on other sentences, after the numbers of reviewed sentences that were asked for. */
  readonly scores: number[];
}

export interface Replay {
  readonly sample: Dataset;
  readonly others: Dataset["sentences"];
  readonly scoreAt: readonly number[];
  readonly seed: number;
}

export async function replay(way: Way, { sample, others, scoreAt, seed }: Replay): Promise<Replayed> {
  await using folder = await mkdtempDisposable(join(tmpdir(), "tercet-replay-"));
  await using project = await Project.create(folder.path);
  using models = startModels(1);
  const workspace = new Workspace(project);
  const suggester = new Suggester(workspace, models);
  const lines = sample.sentences.map(({ text }) => `${text}\n`);
  await importInputs(workspace, [blobInput("sample", new Blob(lines))], { format: "lines" }, {});
  await workspace.edit((draft) =>
    draft.putSettings({ schema: { ...draft.state.settings.schema, ...sample.labelSet } }),
  );

  const all = (await workspace.read((snapshot) => findSentences(snapshot, { offset: 0, limit: Infinity }))).items.map(
    keyAt,
  );
  const queue = way === "learning" ? [] : [...all];
  const random = seededRandom(seed);
  const screen = new Screen(sample.labelSet.labels);
  const result = { keys: [] as number[], retrainings: 0, scores: [] as number[] };
  while (result.keys.length < all.length) {
    // Like the window, it picks ahead while half of the last picks are still to come.
    if (way === "learning" && queue.length <= PICKS / 2) {
      const request = { count: PICKS, queued: queue };
      queue.push(
        ...(await workspace.read((now) =>
          nextToLearnFrom(now, request, (inputs) => suggester.explore(inputs, {}), random),
        )),
      );
    }
    const key = queue.shift()!;
    if (way !== "blank") await suggester.suggest([key], {});
    const view = await workspace.read(async (snapshot) => viewOf(snapshot, await snapshot.locate(key)));
    const core: Core = {
      apply: (action) => workspace.edit((draft) => draftAction(draft, key, action, workspace.editor(draft))),
      complete:
        way === "blank"
          ? undefined
          : (fixed) =>
              workspace.read(async (now) => completions(suggester, (await now.locate(key)).sentence, fixed, {})),
    };
    screen.show(view, core);
    await annotate(screen, sample.sentences[all.indexOf(key)]!.accepted);
    result.keys.push(screen.keys.length);
    if (way === "blank") continue;

    if (isRetrainingDue(project.state) && result.keys.length < all.length) {
      await retrain(workspace, models, { thorough: false, automatic: true }, {});
      result.retrainings++;
    }
    if (!scoreAt.includes(result.keys.length)) continue;
    const explored = await suggester.explore(
      others.map(({ text }) => ({ text })),
      {},
    );
    const placed = others.map((sentence) => ({ ...sentence, key: "", start: 0 }));
    result.scores.push(assessLabelled(placed, explored, sample.labelSet.labels).scores.f1);
  }
  return result;
}
