import { type Command, Option } from "commander";
import { DEFAULT_PLAYS, MAX_PLAYS } from "../../../shared/extraction.ts";
import { lazily, numberFrom } from "./declare.ts";

function withExtractorOptions(command: Command): Command {
  return command
    .option("--labels <file>", "use these labels: one per line, with a tab and a template if it has one")
    .option("--project <folder>", "use this project's labels and current extractor")
    .addOption(new Option("--extractor <file>", "use a version that export-extractor wrote").conflicts("project"))
    .option("--threads <n>", "processor threads (default: one per core)", numberFrom(1, 1024, "whole number"));
}

export function addModelCommands(program: Command): void {
  const plays = numberFrom(0, MAX_PLAYS, "whole number");
  withExtractorOptions(program.command("extract [files...]"))
    .description("print the triplets of text files, or of standard input (-)")
    .option("--lines", "take each line as one document of one sentence")
    .addOption(new Option("--open", "extract open triplets, even if the project has labels").conflicts("labels"))
    .addOption(
      new Option("--multilingual", "use the starter for languages other than English").conflicts([
        "labels",
        "project",
        "extractor",
      ]),
    )
    .addOption(
      new Option("--fast", "use a smaller starter and no search: much quicker, and a little less exact")
        .conflicts(["labels", "project", "extractor", "multilingual"])
        .implies({ search: 0 }),
    )
    .option("--search <off|plays>", `plays per sentence of open extraction (default: ${DEFAULT_PLAYS})`, (text) =>
      text === "off" ? 0 : plays(text),
    )
    .option("--min-confidence <p>", "print every explored triplet at least this likely", numberFrom(0, 1, "number"))
    .addOption(new Option("--format <format>", "of the output").choices(["jsonl", "carb"]).default("jsonl"))
    .action(lazily(() => import("../extract.ts"), "extract"));
  withExtractorOptions(program.command("classify [files...]"))
    .description('label given pairs: JSONL with a "text", a "head" and a "tail" on each line')
    .action(lazily(() => import("../classify.ts"), "classify"));

  const store = (): Promise<typeof import("../models.ts")> => import("../models.ts");
  const models = program.command("models").description("manage the base models");
  models
    .command("list")
    .description("list the models with their size, licence and state, one JSON line each")
    .action(lazily(store, "list"));
  models
    .command("pull [names...]")
    .description("download these models, or else every one that the defaults use")
    .option("--encoder-only", "leave out the language models")
    .action(lazily(store, "pull"));
  models
    .command("add <folder>")
    .description("add your own BERT encoder or language model, and print its name")
    .action(lazily(store, "add"));
  models.command("remove <name>").description("delete a model from this machine").action(lazily(store, "remove"));
  models
    .command("bundle [names...]")
    .description("write these models, or else every installed one, into a file for a machine that is offline")
    .requiredOption("--out <file>", "the ZIP file to write")
    .option("--replace", "replace it if it exists")
    .action(lazily(store, "bundle"));
  models
    .command("load <path>")
    .description("check and install the models in a bundle or a folder")
    .action(lazily(store, "load"));
}
