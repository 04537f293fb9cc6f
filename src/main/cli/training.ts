import { TercetError } from "../../shared/error.ts";
import { extractorPath } from "../api/extractor-path.ts";
import { restoreVersion, retrain } from "../api/retrain.ts";
import { Suggester } from "../api/suggester.ts";
import { trainingSentences } from "../api/training-sentences.ts";
import { Project } from "../project/project.ts";
import { evaluateFiles } from "./evaluate.ts";
import { startModels } from "./models.ts";
import { reading } from "./read-project.ts";
import { counted, printJson, runCancellably } from "./terminal.ts";
import { writing } from "./write-project.ts";

export function suggest(folder: string): Promise<void> {
  return writing(Project.open(folder), async (workspace) => {
    using models = startModels();
    const count = await runCancellably((job) => new Suggester(workspace, models).suggestAll(undefined, job));
    return `Made suggestions for ${counted(count, "sentence")}.`;
  });
}

export function train(folder: string, { thorough = false }: { thorough?: boolean }): Promise<void> {
  return writing(Project.open(folder), async (workspace) => {
    using models = startModels();
    const version = await runCancellably((job) => retrain(workspace, models, thorough, job));
    return JSON.stringify({ ...version, current: workspace.summary.extractors.current });
  });
}

export function restore(folder: string, version: string): Promise<void> {
  return writing(Project.open(folder), async (workspace) => {
    await workspace.edit((draft) => restoreVersion(draft, version));
    return `The project's extractor is ${version} now.`;
  });
}

export async function evaluate(path: string, { gold }: { gold?: string }): Promise<void> {
  if (gold !== undefined) return printJson(await evaluateFiles(gold, path));
  return reading(path, async (snapshot) => {
    const version = snapshot.state.settings.extractors.current;
    const sentences = await trainingSentences(snapshot);
    if (!sentences.some(({ complete }) => complete)) {
      throw new TercetError("bad-input", `${path} has no reviewed sentence to score the extractor on.`);
    }
    using models = startModels();
    const request = { extractor: extractorPath(path, version), sentences };
    const result = await runCancellably((job) => models.run("evaluate", request, job));
    if (!result.scores) {
      const advice = "Review more sentences, then train again.";
      throw new TercetError(
        "bad-input",
        `${version} has trained on every reviewed sentence, so none can score it. ${advice}`,
      );
    }
    await printJson({ extractor: version, ...result });
  });
}
