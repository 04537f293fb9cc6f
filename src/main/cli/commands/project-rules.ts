import { type Command, Option } from "commander";
import { ErrorTag } from "../../../shared/rule.ts";
import { lazily } from "./declare.ts";

/** Adds to `tercet rules` the commands that need a project. */
export function addProjectRuleCommands(rules: Command): void {
  const load = (): Promise<typeof import("../project-rules.ts")> => import("../project-rules.ts");
  const model = ["--model <size|folder>", "the language model"] as const;
  rules.commandsGroup("In a project:");
  rules
    .command("induce <project> [premises...]")
    .description("induce and store rules for premises or labels, by default for every label")
    .option(...model)
    .action(lazily(load, "induce"));
  rules
    .command("add <project> <premise> <hypothesis>")
    .description("store a rule of your own")
    .option("--approve", "and approve it")
    .option(...model)
    .action(lazily(load, "add"));
  rules
    .command("list <project>")
    .description("print the rules with their flags and evidence")
    .action(lazily(load, "list"));
  rules
    .command("show <project> <id>")
    .description("print what a rule changes, and the triplets that support or contradict it")
    .action(lazily(load, "show"));
  rules.command("approve <project> <ids...>").description("put rules to work").action(lazily(load, "approve"));
  rules.command("reject <project> <ids...>").description("reject rules").action(lazily(load, "reject"));
  rules
    .command("withdraw <project> <ids...>")
    .description("take back the verdict on rules")
    .action(lazily(load, "withdraw"));
  rules
    .command("edit <project> <id>")
    .description("tag a rule, or choose what it suggests")
    .addOption(new Option("--tag <error...>", "its errors").choices(ErrorTag.options))
    .option("--note <text>", "for the report")
    .option("--label <name>", "the label that its hypothesis stands for")
    .option("--swap", "the label's head is the hypothesis's second variable")
    .addOption(new Option("--suggest <state>", "whether it suggests triplets").choices(["on", "off"]))
    .action(lazily(load, "edit"));
  rules
    .command("report <project>")
    .description("print the bias report")
    .addOption(new Option("--format <format>", "of the report").choices(["html", "jsonl"]).default("html"))
    .action(lazily(load, "report"));
  rules
    .command("swap-test <project>")
    .description("swap-test the extractor and the examples")
    .action(lazily(load, "testSwaps"));
  rules
    .command("swap-copies <project>")
    .description("add swapped copies of accepted triplets and kept examples as kept examples")
    .action(lazily(load, "copySwaps"));
  rules
    .command("lists <project> [file]")
    .description("print the project's word lists as JSON, or replace them from a file")
    .action(lazily(load, "lists"));
}
