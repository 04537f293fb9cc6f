// Tells the user when text in another script is about to go to the English encoder.
import { isInOtherScript, OTHER_SCRIPT } from "../../shared/script.ts";
import type { Workspace } from "../api/workspace.ts";
import { readExtractorHeader } from "../extraction/extractor-file.ts";
import { DEBERTA } from "../models/catalog.ts";
import type { ExtractorOptions } from "./chosen-extractor.ts";
import { warn } from "./terminal.ts";

const IN_PROJECT = 'Run "tercet configure PROJECT --multilingual".';
/** The first sentences stand for the language of all. */
const SAMPLE = 200;

type Sentences = readonly { readonly text: string }[];

function advise(sentences: Sentences, remedy: string): void {
  const sample = sentences.slice(0, SAMPLE).map(({ text }) => text);
  if (isInOtherScript(sample.join(" "))) warn([`${OTHER_SCRIPT} ${remedy}`]);
}

export async function adviseOnProject(workspace: Workspace): Promise<void> {
  const { settings, shards } = workspace.project.state;
  if (settings.extractors.multilingual || shards.length === 0) return;
  advise((await workspace.read((snapshot) => snapshot.read(shards[0]!))).sentences, IN_PROJECT);
}

/** Gives a function that looks at the first sentences that it gets, and at no others. */
export async function encoderAdviser(path: string, options: ExtractorOptions): Promise<(sentences: Sentences) => void> {
  const { encoder, kind } = await readExtractorHeader(path);
  const rival = options.fast ? "--fast" : options.extractor && "--extractor";
  const alone = rival ? `Use --multilingual in place of ${rival}.` : "Add --multilingual.";
  const withLabels = "For labels, train a project that uses the multilingual encoder.";
  let isDue = encoder === DEBERTA;
  return (sentences) => {
    if (!isDue || sentences.length === 0) return;
    isDue = false;
    advise(sentences, kind === "labelled" ? withLabels : options.project === undefined ? alone : IN_PROJECT);
  };
}
