import type { Command } from "commander";
import { lazily, numberFrom } from "./declare.ts";

export function addTeamCommands(program: Command): void {
  const load = (): Promise<typeof import("../team.ts")> => import("../team.ts");
  program
    .command("health <project>")
    .description("report label balance, origins, conflicting labels and repeated sentences")
    .option("--json", "print the report as JSON")
    .action(lazily(() => import("../health.ts"), "health"));

  const team = program.command("team").description("share a project among annotators");
  team
    .command("split <project> <annotators...>")
    .description("write a work package for each annotator")
    .requiredOption("--out <folder>", "a new or empty folder for the packages")
    .option("--overlap <percent>", "of the sentences, that everyone gets", numberFrom(0, 100, "number"), 20)
    .option("--blind", "without suggestions or earlier annotations")
    .option("--all", "also the documents that are reviewed already")
    .action(lazily(load, "split"));
  team
    .command("merge <project> <packages...>")
    .description("take in the reviews of work packages, or of folders that hold some")
    .action(lazily(load, "merge"));
  team
    .command("agreement <project>")
    .description("measure how far the annotators agree")
    .option("--json", "print the scores as JSON")
    .action(lazily(load, "agreement"));
  team
    .command("disagreements <project>")
    .description("list the sentences that await adjudication, one JSON line each")
    .action(lazily(load, "disagreements"));
}
