import { clauseOfLabel } from "../../shared/clause-facts.ts";
import { TercetError } from "../../shared/error.ts";
import type { ErrorTag } from "../../shared/rule.ts";
import { RuleChange, type StoredRule } from "../../shared/stored-rule.ts";
import { counted } from "../../shared/wording.ts";
import { induceInto, writeRule } from "../api/rules/induce.ts";
import { previewRule, reportOf, viewsOfRules } from "../api/rules/review.ts";
import { changeRules, findRule, listsOf, rulesOf, setLists } from "../api/rules/store.ts";
import { addCopies, swapTest } from "../api/rules/swap.ts";
import type { Workspace } from "../api/workspace.ts";
import { Project } from "../project/project.ts";
import type { Snapshot } from "../project/snapshot.ts";
import { languageModelNamed, startModels } from "./models.ts";
import { reading } from "./read-project.ts";
import { readLists } from "./rules-files.ts";
import { print, printJson, runCancellably } from "./terminal.ts";
import { writing } from "./write-project.ts";

async function linesOf(snapshot: Snapshot, isListed: (rule: StoredRule) => boolean): Promise<string[]> {
  const views = await viewsOfRules(snapshot, rulesOf(snapshot.state).filter(isListed));
  return views.map(({ rule: { id, premise, hypothesis, status, entailment, modelScore, tags }, flags, evidence }) =>
    JSON.stringify({
      id,
      premise,
      hypothesis,
      status,
      entailment,
      modelScore,
      flags: flags.map(({ flag }) => flag),
      tags,
      evidence,
    }),
  );
}

function stored(workspace: Workspace, isListed: (rule: StoredRule) => boolean): Promise<string> {
  return workspace.read(async (snapshot) => (await linesOf(snapshot, isListed)).join("\n"));
}

export function induce(folder: string, given: string[], options: { model?: string }): Promise<void> {
  return writing(Project.open(folder), async (workspace) => {
    const { labels } = workspace.project.state.settings.schema;
    const names = given.length > 0 ? given : labels.map(({ name }) => name);
    if (names.length === 0) throw new TercetError("bad-input", "Give a premise, or add labels to the project.");
    const model = await languageModelNamed(options.model);
    using models = startModels();
    const induced = new Set<string>();
    for (const name of names) {
      const label = labels.find((each) => each.name === name);
      const request = { premise: label ? clauseOfLabel(label) : name, model };
      induced.add((await runCancellably((job) => induceInto(workspace, models, request, job))).premise);
    }
    return stored(workspace, ({ premise }) => induced.has(premise));
  });
}

export function add(
  folder: string,
  premise: string,
  hypothesis: string,
  options: { approve?: boolean; model?: string },
): Promise<void> {
  return writing(Project.open(folder), async (workspace) => {
    const request = {
      premise,
      hypothesis,
      approve: options.approve ?? false,
      model: await languageModelNamed(options.model),
    };
    using models = startModels();
    const { rule } = await runCancellably((job) => writeRule(workspace, models, request, job));
    return stored(workspace, ({ id }) => id === rule.id);
  });
}

export function list(folder: string): Promise<void> {
  return reading(folder, async (snapshot) =>
    print((await linesOf(snapshot, () => true)).map((line) => `${line}\n`).join("")),
  );
}

export function show(folder: string, id: string): Promise<void> {
  return reading(folder, async (snapshot) => {
    const rule = findRule(snapshot.state, id);
    await printJson({ ...rule, ...(await previewRule(snapshot, rule)) });
  });
}

function change(folder: string, ids: string[], how: RuleChange): Promise<void> {
  return writing(Project.open(folder), async (workspace) => {
    const before = workspace.summary.counts.triplets.suggested;
    const { summary } = await workspace.edit((draft) => changeRules(draft, ids, how));
    const more = summary.counts.triplets.suggested - before;
    return `Changed ${counted(ids.length, "rule")}: ${counted(Math.abs(more), "suggestion")} ${more < 0 ? "withdrawn" : "added"}.`;
  });
}

export const approve = (folder: string, ids: string[]): Promise<void> => change(folder, ids, { status: "approved" });
export const reject = (folder: string, ids: string[]): Promise<void> => change(folder, ids, { status: "rejected" });
export const withdraw = (folder: string, ids: string[]): Promise<void> => change(folder, ids, { status: "open" });

interface EditOptions {
  readonly tag?: ErrorTag[];
  readonly note?: string;
  readonly label?: string;
  readonly swap?: boolean;
  readonly suggest?: "on" | "off";
}

export function edit(folder: string, id: string, { tag, note, label, swap, suggest }: EditOptions): Promise<void> {
  const hypothesisLabel = label === undefined ? undefined : { label, swap };
  return change(
    folder,
    [id],
    RuleChange.parse({ tags: tag, note, hypothesisLabel, quiet: suggest && suggest === "off" }),
  );
}

export function report(folder: string, { format }: { format: "html" | "jsonl" }): Promise<void> {
  return reading(folder, async (snapshot) => print(await reportOf(snapshot, format)));
}

export function testSwaps(folder: string): Promise<void> {
  return reading(folder, async (snapshot) => {
    using models = startModels();
    await printJson(await runCancellably((job) => swapTest({ folder, snapshot, models }, job)));
  });
}

export function copySwaps(folder: string): Promise<void> {
  return writing(Project.open(folder), async (workspace) => {
    const { added } = await runCancellably((job) => addCopies(workspace, job, "kept"));
    return `Added ${counted(added, "example")}.`;
  });
}

export function lists(folder: string, file: string | undefined): Promise<void> {
  if (file === undefined) return reading(folder, ({ state }) => printJson(listsOf(state)));
  return writing(Project.open(folder), async (workspace) => {
    const read = await readLists(file);
    await workspace.edit((draft) => setLists(draft, read));
    return "Replaced the word lists.";
  });
}
