// The features of the command line, in an order in which each finds the project that it needs.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { tercet } from "../command.ts";
import type { Inputs } from "./inputs.ts";
import type { Stopwatch } from "./stopwatch.ts";

const PREMISES = ["[X] is the mayor of [Y]", "[X] was printed in [Y]"];

export async function timeCommands(inputs: Inputs, folder: string, stopwatch: Stopwatch): Promise<void> {
  const isLarge = inputs.size === "large";
  const [project, packages] = [join(folder, "project"), join(folder, "packages")];
  // A command that fails has said why, and few of the later ones depend on it.
  const time = (name: string, ...words: string[]): Promise<void> =>
    stopwatch(`\`${name}\``, () => tercet(...words)).catch(() => void (process.exitCode = 1));

  if (!isLarge) await time("--version", "--version");
  if (!isLarge) await time("models list", "models", "list");
  await time("extract", "extract", inputs.document);
  await time("extract --lines", "extract", "--lines", inputs.longLines);
  await time("extract --labels", "extract", "--lines", "--labels", inputs.labels, inputs.lines);
  await time("classify", "classify", "--labels", inputs.labels, inputs.pairs);
  await time("rules", "rules", ...PREMISES.slice(0, isLarge ? undefined : 1));
  await time("rules check", "rules", "check", inputs.rules);
  await time("rules audit", "rules", "audit", "--words", isLarge ? "4" : "2");

  await time("import", "import", project, ...inputs.reviewed, inputs.document);
  await time("configure", "configure", project, "--suggestions", "open");
  await time("suggest, open", "suggest", project);
  await time("map", "map", project, "said", inputs.label);
  await time("labels", "labels", project, inputs.labels);
  await time("phrases", "phrases", project);
  await time("train, open", "train", project);
  await tercet("configure", project, "--suggestions", "labelled");
  await time("evaluate", "evaluate", project);
  await time("train, labelled", "train", project);
  await time("suggest, labelled", "suggest", project);
  await time("export-extractor", "export-extractor", project, "--out", join(folder, "version.safetensors"));
  if (isLarge) await time("mistakes", "mistakes", project);
  await time("next", "next", project);
  await time("restore", "restore", project, "starter");
  await time("audit --draw", "audit", project, "--draw", "1");
  for (const name of ["undo", "redo", "status", "documents", "health"]) await time(name, name, project);
  await time("search", "search", project, "the");
  await time("export", "export", project, "--all", "--out", join(folder, "export.jsonl"));
  await time("synthesize", "synthesize", "--project", project, "--label", inputs.label, "--count", isLarge ? "5" : "1");
  await time("rules add", "rules", "add", project, "[X] founded [Y]", "[X] works for [Y]", "--approve");
  for (const name of ["list", "report", "swap-test"]) await time(`rules ${name}`, "rules", name, project);
  await time("team split", "team", "split", project, "ana", "bo", "--out", packages);
  await time("team merge", "team", "merge", project, ...readdirSync(packages).map((name) => join(packages, name)));
}
