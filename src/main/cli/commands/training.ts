import { type Command, Option } from "commander";
import { lazily, numberFrom } from "./declare.ts";

export function addLabelCommands(program: Command): void {
  const labels = (): Promise<typeof import("../labels.ts")> => import("../labels.ts");
  program
    .command("labels <project> [file]")
    .description("add the labels of a file (- for standard input), or list a project's labels")
    .action(lazily(labels, "labels"));
  program
    .command("phrases <project>")
    .description("list the frequent relation phrases that have no label, and the labels that fit them")
    .action(lazily(labels, "phrases"));
  program
    .command("map <project> <phrase> <label>")
    .description("give a label, which may be new, to the open triplets of a relation phrase")
    .option("--swap", "the label's head is the phrase's tail")
    .action(lazily(labels, "map"));
}

export function addTrainingCommands(program: Command): void {
  const training = (): Promise<typeof import("../training.ts")> => import("../training.ts");
  program
    .command("suggest <project>")
    .description("store suggestions for every sentence that is not reviewed")
    .action(lazily(training, "suggest"));
  program
    .command("train <project>")
    .description("retrain the project's extractor on its decisions")
    .option("--thorough", "adapt the encoder too, which takes minutes")
    .action(lazily(training, "train"));
  program
    .command("restore <project> <version>")
    .description('go back to an extractor version, such as "v1" or "starter"')
    .action(lazily(training, "restore"));
  program
    .command("export-extractor <project> [version]")
    .description("write a version, by default the one in use, to a file for extract --extractor")
    .requiredOption("--out <path>", "the file to write")
    .option("--replace", "replace the file if it exists")
    .action(lazily(training, "exportExtractor"));
  program
    .command("configure <project>")
    .description("change how a project suggests and retrains, and print its settings")
    .addOption(new Option("--suggestions <kind>", "the kind to make and train").choices(["open", "labelled"]))
    .addOption(new Option("--automatic <state>", "quick retraining by itself, in the window").choices(["on", "off"]))
    .option("--multilingual", "use the encoder for languages other than English")
    .option("--no-multilingual", "go back to the English encoder")
    .option("--encoder <folder>", "train labelled versions on this BERT encoder")
    .option("--no-encoder", "go back to the default encoder")
    .action(lazily(training, "configure"));
}

export function addReportCommands(program: Command): void {
  const reports = (): Promise<typeof import("../reports.ts")> => import("../reports.ts");
  const count = numberFrom(1, 1000, "whole number");
  program
    .command("evaluate <project|predictions>")
    .description("score a project's extractor on its held-out sentences, or a file of predictions")
    .option("--extractor <version>", "score this version instead of the one in use")
    .addOption(
      new Option("--gold <file>", "score predictions against this file, both in CaRB's format").conflicts("extractor"),
    )
    .action(lazily(reports, "evaluate"));
  program
    .command("audit <project>")
    .description("score the extractor on a random sample that was annotated without suggestions")
    .option("--draw <n>", "add this many random sentences to the sample instead", count)
    .action(lazily(reports, "audit"));
  program
    .command("curve <project>")
    .description("measure how the extractor improves with the number of decided sentences")
    .action(lazily(reports, "curve"));
  program
    .command("mistakes <project>")
    .description("list likely annotation mistakes, one JSON line each")
    .action(lazily(reports, "mistakes"));
  program
    .command("next <project>")
    .description("list the unreviewed sentences that would teach the extractor most")
    .option("--count <n>", "how many", count, 10)
    .action(lazily(reports, "next"));
}
