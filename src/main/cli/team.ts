import { resolve } from "node:path";
import { type AgreementScores, SplitRequest } from "../../shared/contract/team.ts";
import { TercetError } from "../../shared/error.ts";
import { describeDisputes, describeMerge, describeSplit, formatScore, MODE_NAMES } from "../../shared/team-wording.ts";
import { acceptedIn } from "../../shared/team.ts";
import { counted } from "../../shared/wording.ts";
import { agreementOf } from "../api/team/agreement.ts";
import { mergePackages } from "../api/team/merge.ts";
import { splitProject } from "../api/team/split.ts";
import { positionOf } from "../api/views.ts";
import { outlinesOf } from "../project/outline.ts";
import { Project } from "../project/project.ts";
import { reading } from "./read-project.ts";
import { print, printJson, runCancellably } from "./terminal.ts";
import { writing } from "./write-project.ts";

interface SplitOptions extends Pick<SplitRequest, "blind" | "all"> {
  readonly out: string;
  /** In percent. */
  readonly overlap: number;
}

export function split(folder: string, annotators: string[], { out, overlap, ...rest }: SplitOptions): Promise<void> {
  const { data, error } = SplitRequest.safeParse({ ...rest, annotators, folder: resolve(out), overlap: overlap / 100 });
  if (error) throw new TercetError("bad-input", `The annotators' names cannot be used. ${error.issues[0]!.message}.`);
  return reading(folder, async (snapshot) => {
    const report = await runCancellably((job) => splitProject({ folder: resolve(folder), snapshot }, data, job));
    await print(`${describeSplit(report).join("\n")}\n`);
  });
}

export function merge(folder: string, packages: string[]): Promise<void> {
  const folders = packages.map((path) => resolve(path));
  return writing(Project.open(folder), async (workspace) =>
    describeMerge(await runCancellably((job) => mergePackages(workspace, folders, job))).join("\n"),
  );
}

function tableRow(name: string, cells: readonly string[]): string {
  return `${cells.map((cell) => cell.padStart(10)).join(" ")}  ${name}`.trimEnd();
}

function scoreRow(name: string, { triplets, exactF1, overlappingF1, kappa }: AgreementScores): string {
  return tableRow(name, [String(triplets), ...[exactF1, overlappingF1, kappa].map(formatScore)]);
}

export function agreement(folder: string, { json }: { json?: boolean }): Promise<void> {
  return reading(folder, async (snapshot) => {
    const report = await agreementOf(snapshot);
    if (json) return printJson(report);
    const tables = report.groups.flatMap((group) => [
      `${MODE_NAMES[group.mode]}: ${counted(group.sentences, "shared sentence")}`,
      tableRow("", ["Triplets", "F1 exact", "F1 overlap", "Kappa"]),
      scoreRow("Overall", group),
      ...group.pairs.map((pair) => scoreRow(pair.annotators.join(" and "), pair)),
      ...group.labels.map((scores) => scoreRow(scores.label ?? "No label", scores)),
      "",
    ]);
    if (tables.length === 0) tables.push("No sentence has been reviewed by two annotators.");
    return print(`${[...tables, describeDisputes(report.disputed)].join("\n")}\n`);
  });
}

export function disagreements(folder: string): Promise<void> {
  return reading(folder, async (snapshot) => {
    for await (const [shard, outline] of outlinesOf(snapshot)) {
      for (const { index, header } of outline.filter(({ disputed }) => disputed)) {
        const { text, submissions = [] } = (await snapshot.at(shard, index)).sentence;
        const reviews = submissions.map((submission) => ({
          annotator: submission.annotator,
          triplets: acceptedIn(submission).map(({ head, relation, tail, label, attributes }) => {
            return { head: head.text, relation: relation?.text, tail: tail.text, label, attributes };
          }),
        }));
        await printJson({
          number: positionOf(snapshot.state, shard.id, index) + 1,
          document: header.name,
          text,
          reviews,
        });
      }
    }
  });
}
