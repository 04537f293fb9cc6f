import { TercetError } from "../../shared/error.ts";
import { PhraseMapping } from "../../shared/contract/schema.ts";
import { counted } from "../../shared/wording.ts";
import { addLabels, mapPhrase } from "../api/labelling.ts";
import { frequentPhrases } from "../api/phrases.ts";
import { Project } from "../project/project.ts";
import { inputsOf } from "./inputs.ts";
import { reading } from "./read-project.ts";
import { studying } from "./reports.ts";
import { printJson, runCancellably } from "./terminal.ts";
import { writing } from "./write-project.ts";

export async function labels(folder: string, file: string | undefined): Promise<void> {
  if (file === undefined) {
    return reading(folder, async ({ state }) => {
      for (const label of state.settings.schema.labels) await printJson(label);
    });
  }
  const [list] = await inputsOf([file]);
  return writing(Project.open(folder), async (workspace) => {
    const before = workspace.summary.schema.labels.length;
    const { length } = (await addLabels(workspace, list!)).summary.schema.labels;
    return `Added ${counted(length - before, "label")}. The project has ${length}.`;
  });
}

export async function phrases(folder: string): Promise<void> {
  for (const { example, ...phrase } of await studying(folder, frequentPhrases)) {
    await printJson({ ...phrase, example: { head: example.head.text, tail: example.tail.text } });
  }
}

export function map(folder: string, phrase: string, label: string, { swap }: { swap?: boolean }): Promise<void> {
  const { data: mapping } = PhraseMapping.safeParse({ phrase, label, swap });
  if (!mapping) throw new TercetError("bad-input", "Expected a phrase, and a label of 1 to 200 characters.");
  return writing(Project.open(folder), async (workspace) => {
    const { changed } = await runCancellably((job) => mapPhrase(workspace, mapping, job));
    return `Gave the label "${mapping.label}" to ${counted(changed, "triplet")}.`;
  });
}
