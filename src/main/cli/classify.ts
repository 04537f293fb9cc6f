import type { Explored } from "../../shared/edits/suggest.ts";
import { isSwapped } from "../api/candidates.ts";
import { explore } from "../api/extractor.ts";
import { type Pair, readPairs } from "../formats/pairs.ts";
import { emptyInput } from "../formats/read.ts";
import { chooseExtractor, type ExtractorOptions } from "./chosen-extractor.ts";
import { inputsOf } from "./inputs.ts";
import { startModels } from "./models.ts";
import { printJson, withProgress } from "./terminal.ts";

export async function classify(files: string[], options: ExtractorOptions): Promise<void> {
  const inputs = await inputsOf(files);
  await using extractor = await chooseExtractor(options, "labelled");
  using models = startModels(options.threads);
  for (const input of inputs) {
    let isEmpty = true;
    for await (const pairs of readPairs(input)) {
      isEmpty &&= pairs.length === 0;
      const sentences = pairs.map(({ text, head, tail }) => ({
        text,
        fixed: { head: head.span, tail: tail.span },
        mentions: [head, tail],
      }));
      const explored = await withProgress((job) => explore(models, extractor, sentences, job));
      for (const [index, pair] of pairs.entries())
        await printJson({ ...pair.record, ...verdictOn(pair, explored[index]!) });
    }
    if (isEmpty) throw emptyInput(input);
  }
}

/** Under keys of their own, so that a gold `label` in the input comes through to be compared with. */
function verdictOn({ head, tail }: Pair, explored: readonly Explored[]): { predicted: unknown; ranking: unknown[] } {
  const labelled = explored.filter((found) => "label" in found).toSorted((a, b) => b.confidence - a.confidence);
  const ranking = labelled.map((found) => ({
    label: found.label,
    swapped: isSwapped(found, { head: head.span, tail: tail.span }),
    confidence: Number(found.confidence.toFixed(4)),
  }));
  return { predicted: ranking[labelled.findIndex(({ chosen }) => chosen)] ?? null, ranking };
}
