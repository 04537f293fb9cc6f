import type { Command } from "commander";
import { DEFAULT_GENERATOR, LANGUAGE_MODEL_SIZES } from "../../../shared/language-model.ts";
import { lazily, numberFrom } from "./declare.ts";

export function addExampleCommands(program: Command): void {
  program
    .command("synthesize")
    .description("have the language model write examples for labels, and print those that pass the checks as JSONL")
    .option("--labels <file>", "one label per line, with a tab and a template if it has one")
    .option("--project <folder>", "use this project's labels, and imitate its text and its kept examples")
    .option("--label <name...>", "write only for these labels")
    .option("--count <n>", "examples per label", numberFrom(1, 10_000, "whole number"), 25)
    .option(
      "--negatives <n>",
      "hard negatives per label, as rejected triplets",
      numberFrom(0, 10_000, "whole number"),
      0,
    )
    .option("--filtered", "also print the examples that failed a check, with the reasons")
    .option(
      "--model <size|folder>",
      `the language model: ${LANGUAGE_MODEL_SIZES.join(", ")} or your own`,
      DEFAULT_GENERATOR,
    )
    .option("--seed <n>", "of the sampling", numberFrom(0, 2 ** 31, "whole number"), 1)
    .option("--threads <n>", "processor threads (default: one per core)", numberFrom(1, 1024, "whole number"))
    .action(lazily(() => import("../synthesize.ts"), "synthesize"));
}
