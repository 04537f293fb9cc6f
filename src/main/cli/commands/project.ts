import { type Command, Option } from "commander";
import { lazily } from "./declare.ts";
import { addExport, addImport } from "./formats.ts";

export function addProjectCommands(program: Command): void {
  const reading = (): Promise<typeof import("../read-project.ts")> => import("../read-project.ts");
  const writing = (): Promise<typeof import("../write-project.ts")> => import("../write-project.ts");
  addImport(program);
  addExport(program);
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
