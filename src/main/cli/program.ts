import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_PLAYS, MAX_PLAYS } from "../../shared/extraction.ts";
import { paths } from "../paths.ts";

// Each command imports its code only when it runs, so that none waits for the others' libraries.

/** Gives an action that loads a module and calls one of its functions with the command's arguments and options. */
function lazily<Name extends string, Args extends unknown[]>(
  load: () => Promise<Record<NoInfer<Name>, (...args: Args) => Promise<void>>>,
  name: Name,
): (...args: Args) => Promise<void> {
  return async (...args) => (await load())[name](...args);
}

function numberFrom(low: number, high: number, kind: "whole number" | "number"): (text: string) => number {
  return (text) => {
    const value = text.trim() ? Number(text) : NaN;
    if (value >= low && value <= high && (kind === "number" || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Expected a ${kind} from ${low} to ${high}.`);
  };
}

function addWorkbench(program: Command): void {
  async function open(project?: string): Promise<void> {
    const { launch } = await import("../server/launch.ts");
    await launch({ project, browser: program.opts().browser === true });
  }
  program.command("open <project>").description("open a project in the workbench").action(open);
  program
    .option("--browser", "open the workbench in the browser instead of Electron")
    .allowExcessArguments()
    .action(() => {
      if (program.args[0]) program.error(`error: unknown command '${program.args[0]}'`);
      return open();
    });
}

function addModelCommands(program: Command): void {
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
    .action(lazily(() => import("./extract.ts"), "extract"));

  const training = (): Promise<typeof import("./training.ts")> => import("./training.ts");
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
    .action(lazily(() => import("./models.ts"), "pull"));
}

function addProjectCommands(program: Command): void {
  const reading = (): Promise<typeof import("./read-project.ts")> => import("./read-project.ts");
  const writing = (): Promise<typeof import("./write-project.ts")> => import("./write-project.ts");
  program
    .command("import <project> <files...>")
    .description("add documents to a project, which is created if need be")
    .addOption(new Option("--format <format>", "of the files (default: detected)").choices(["text", "lines", "jsonl"]))
    .action(lazily(writing, "importFiles"));
  program
    .command("export <project>")
    .description("write a project's documents and annotations to a file")
    .addOption(new Option("--format <format>", "of the file").choices(["jsonl"]).default("jsonl"))
    .requiredOption("--out <path>", "the file to write, or - for standard output")
    .option("--accepted-only", "leave out suggested and rejected triplets")
    .option("--replace", "replace the file if it exists")
    .action(lazily(reading, "exportProject"));
  program
    .command("status <project>")
    .description("count a project's documents, sentences and triplets")
    .option("--json", "print them as JSON")
    .action(lazily(reading, "status"));
  program
    .command("documents <project>")
    .description("list a project's documents, one JSON line each")
    .action(lazily(reading, "documents"));
  program
    .command("search <project> [text]")
    .description("list the sentences that contain a text and pass the filters, one JSON line each")
    .addOption(new Option("--status <status...>", "with such a triplet").choices(["suggested", "accepted", "rejected"]))
    .option("--label <name>", "with a triplet of this label")
    .option("--relation <phrase>", "with a triplet of this relation phrase")
    .option("--flagged", "with a flag or a note")
    .action(lazily(reading, "search"));
  program.command("undo <project>").description("take back the latest edit or import").action(lazily(writing, "undo"));
  program.command("redo <project>").description("repeat what was taken back").action(lazily(writing, "redo"));
  program
    .command("purge <project> <document>")
    .description("erase a document for good, with the undo history, backups and extractor versions")
    .option("--yes", "confirm it")
    .action(lazily(writing, "purge"));
}

export function createProgram(): Command {
  const { version, description } = JSON.parse(readFileSync(join(paths.root, "package.json"), "utf8")) as {
    version: string;
    description: string;
  };
  const program = new Command("tercet")
    .description(`${description}. Without a command, it opens the workbench.`)
    .version(version)
    .helpCommand(true)
    .showHelpAfterError("(add --help for the commands and their options)");
  addProjectCommands(program);
  addModelCommands(program);
  // Last, since commands inherit the settings that the program has when they are added.
  addWorkbench(program);
  return program;
}
