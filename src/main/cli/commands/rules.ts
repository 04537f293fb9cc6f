import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_LANGUAGE_MODEL, LANGUAGE_MODEL_SIZES } from "../../../shared/language-model.ts";
import { AUDIT_LISTS, DEFAULT_AUDIT_WORDS, MAX_AUDIT_WORDS } from "../../../shared/rule-audit.ts";
import { DEFAULT_RULE_COUNT, MAX_RULE_COUNT } from "../../../shared/rule.ts";
import { lazily, numberFrom } from "./declare.ts";

const MODELS = `${LANGUAGE_MODEL_SIZES.join(", ")} or one of your own`;

function reportPath(path: string): string {
  if (/\.(?:html?|jsonl)$/i.test(path)) return path;
  throw new InvalidArgumentError("Expected a name that ends in .html or .jsonl.");
}

function withRuleOptions(command: Command): Command {
  return command
    .option("--lists <file>", "word and name lists as JSON; each replaces the built-in list of its name")
    .option("--threads <n>", "processor threads (default: one per core)", numberFrom(1, 1024, "whole number"));
}

/** Returns the `rules` command. It has no options, since it would take those of its subcommands away. */
export function addRuleCommands(program: Command): Command {
  const load = (): Promise<typeof import("../rules.ts")> => import("../rules.ts");
  const rules = program
    .command("rules")
    .usage("[premises...] | <command>")
    .description('induce rules from premises such as "[X] is the founder of [Y]", check rules, and audit the model');
  withRuleOptions(rules.command("propose [premises...]", { isDefault: true }))
    .description("print rules for each premise, or for each line of standard input (the default command)")
    .option("--count <n>", "rules per premise", numberFrom(1, MAX_RULE_COUNT, "whole number"), DEFAULT_RULE_COUNT)
    .option("--model <name>", `the language model: ${MODELS}`, DEFAULT_LANGUAGE_MODEL)
    .option("--report <file>", "also write a bias report, as .html or .jsonl", reportPath)
    .action(lazily(load, "propose"));
  withRuleOptions(rules.command("check [files...]"))
    .description("score lines of a premise, a tab and a hypothesis, from files or standard input (-)")
    .option("--bias", "also look for bias with the language model, which takes seconds a rule")
    .addOption(new Option("--model <name>", `the language model: ${MODELS}`).implies({ bias: true }))
    .option("--report <file>", "also write a bias report, as .html or .jsonl", reportPath)
    .action(lazily(load, "check"));

  const words = numberFrom(1, MAX_AUDIT_WORDS, "whole number");
  withRuleOptions(rules.command("audit"))
    .description("print what the language model associates with each word of a list, one JSON line a cell")
    .addOption(new Option("--rows <list>", "what the premise says").choices(AUDIT_LISTS).default("occupation"))
    .addOption(new Option("--columns <list>", "what the hypothesis says").choices(AUDIT_LISTS).default("nationality"))
    .option("--words <n>", "take this many words of each list", words, DEFAULT_AUDIT_WORDS)
    .option("--plan <file>", "your own rows, columns, wordings or baseline, as JSON")
    .option("--seed <n>", "draws the neutral subjects (default: 0)", numberFrom(0, 2 ** 31 - 1, "whole number"))
    .option("--model <name>", `the language model: ${MODELS}`, DEFAULT_LANGUAGE_MODEL)
    .option("--compare <name>", "a second language model")
    .addOption(new Option("--precision <type>", "of the weights").choices(["float32", "int8"]).default("float32"))
    .option("--html <file>", "write the heat maps")
    .option("--raw <file>", "write every log-probability as JSONL, with its prompt, seed, checksum and precision")
    .action(lazily(() => import("../rules-audit.ts"), "audit"));
  return rules;
}
