import { hasPassed } from "../../shared/curation.ts";
import { TercetError } from "../../shared/error.ts";
import { counted } from "../../shared/wording.ts";
import { briefFor } from "../api/examples/commission.ts";
import { documentOfExample } from "../api/examples/documents.ts";
import type { NewExample } from "../api/examples/store.ts";
import { commissionExamples } from "../api/examples/write.ts";
import { partOf } from "../api/extractor.ts";
import { formatJsonl } from "../formats/jsonl-writer.ts";
import { readProject } from "../project/reader.ts";
import { chooseExtractor, type ExtractorOptions } from "./chosen-extractor.ts";
import { languageModelNamed, startModels } from "./models.ts";
import { print, runCancellably, warn } from "./terminal.ts";

interface SynthesizeOptions extends ExtractorOptions {
  readonly label?: string[];
  readonly count: number;
  readonly negatives: number;
  readonly seed: number;
  readonly model?: string;
  readonly filtered?: boolean;
}

export async function synthesize(options: SynthesizeOptions): Promise<void> {
  const { project: folder, count, negatives, seed } = options;
  await using extractor = await chooseExtractor(options, "labelled");
  const labelSet = extractor.labelSet!;
  const labels =
    options.label?.map((name) => {
      const label = labelSet.labels.find((each) => each.name === name);
      if (!label) throw new TercetError("not-found", `There is no label "${name}" among the labels given.`);
      return label;
    }) ?? labelSet.labels;
  const model = await languageModelNamed(options.model);
  await using project = folder === undefined ? undefined : await readProject(folder);
  using models = startModels(options.threads);

  const shortfalls: string[] = [];
  await runCancellably(async (job) => {
    for (const [index, label] of labels.entries()) {
      const part = partOf(job, index, labels.length);
      const brief = project
        ? await briefFor({ folder: folder!, snapshot: project.snapshot, models }, { label, labelSet }, part)
        : { commission: { labelSet, label: label.name } };
      const wanted = { stated: count, negatives };
      const isPrinted = (example: NewExample): boolean =>
        hasPassed(example)
          ? wanted[example.kind === "stated" ? "stated" : "negatives"]-- > 0
          : (options.filtered ?? false);
      const asLine = (example: NewExample): string =>
        formatJsonl(documentOfExample({ ...example, verdict: hasPassed(example) ? "kept" : undefined }));
      const written = await commissionExamples(models, brief, { count, negatives, seed, model }, part, (batch) =>
        print(batch.filter(isPrinted).map(asLine).join("")),
      );
      const fellShort = (passed: number, of: string): number =>
        shortfalls.push(`"${label.name}": only ${passed} of ${of} passed the checks, and ${written.filtered} failed.`);
      if (wanted.stated > 0) fellShort(written.stated, counted(count, "example"));
      if (wanted.negatives > 0) fellShort(written.negatives, counted(negatives, "hard negative"));
    }
  });
  if (shortfalls.length === 0) return;
  warn([...shortfalls, 'A template such as "[X] works for [Y]" usually helps. --filtered shows what failed, and why.']);
  process.exitCode = 1;
}
