import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { paths } from "../paths.ts";
import { addExampleCommands } from "./commands/examples.ts";
import { addModelCommands } from "./commands/models.ts";
import { addProjectRuleCommands } from "./commands/project-rules.ts";
import { addProjectCommands } from "./commands/project.ts";
import { addRuleCommands } from "./commands/rules.ts";
import { addLabelCommands, addReportCommands, addTrainingCommands } from "./commands/training.ts";
import { addTeamCommands } from "./commands/team.ts";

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
  addLabelCommands(program);
  addModelCommands(program);
  addExampleCommands(program);
  addTrainingCommands(program);
  addReportCommands(program);
  addProjectRuleCommands(addRuleCommands(program));
  addTeamCommands(program);
  // Last, since commands inherit the settings that the program has when they are added.
  addWorkbench(program);
  return program;
}
