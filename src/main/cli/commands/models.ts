import { type Command, Option } from "commander";
import { DEFAULT_PLAYS, MAX_PLAYS } from "../../../shared/extraction.ts";
import { lazily, numberFrom } from "./declare.ts";

export function addModelCommands(program: Command): void {
  const plays = numberFrom(0, MAX_PLAYS, "whole number");
  program
    .command("extract [files...]")
    .description("print the triplets of text files, or of standard input (-)")
    .option("--lines", "take each line as one document of one sentence")
    .option("--project <folder>", "use this project's current extractor")
    .option("--search <off|plays>", "plays per sentence", (text) => (text === "off" ? 0 : plays(text)), DEFAULT_PLAYS)
    .option("--min-confidence <p>", "print every explored triplet at least this likely", numberFrom(0, 1, "number"))
    .option("--threads <n>", "processor threads (default: one per core)", numberFrom(1, 1024, "whole number"))
    .addOption(new Option("--format <format>", "of the output").choices(["jsonl", "carb"]).default("jsonl"))
    .action(lazily(() => import("../extract.ts"), "extract"));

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
    .command("evaluate <project|predictions>")
    .description("score a project's extractor on its held-out sentences, or a file of predictions")
    .option("--gold <file>", "score predictions against this file, both in CaRB's format")
    .action(lazily(training, "evaluate"));
  program
    .command("models")
    .description("manage the base models")
    .command("pull")
    .description("download every model that the defaults use")
    .action(lazily(() => import("../models.ts"), "pull"));
}
