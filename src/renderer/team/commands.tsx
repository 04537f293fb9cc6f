import { describeMerge } from "../../shared/team-wording.ts";
import { acceptedIn, type Submission, supportersOf } from "../../shared/team.ts";
import { counted } from "../../shared/wording.ts";
import { client } from "../core/client.ts";
import { runJob } from "../core/jobs.ts";
import { showHint } from "../core/notices.ts";
import { currentSchema, useCore } from "../core/project.ts";
import { setFilter } from "../filter/filter.ts";
import { showScreen } from "../frame/screen.ts";
import { choose } from "../parts/chooser.tsx";
import { ask, openDialog } from "../parts/dialog.tsx";
import { sentence } from "../review/editor.ts";
import { reviewAndMoveOn } from "../review/sentence-commands.ts";
import { showReport } from "./report.tsx";
import { SplitForm } from "./split-form.tsx";

async function merge(folder: string): Promise<void> {
  const report = await runJob("Merge", (options) => client.team.merge({ folders: [folder] }, options));
  if (report) showReport("Merged", describeMerge(report), report.disputed > 0 ? "adjudicate" : undefined);
}

async function chooseAndMerge(): Promise<void> {
  if (useCore.getState().settings!.hasDialogs) {
    const folder = await client.dialogs.chooseFolder();
    if (folder) void merge(folder);
    return;
  }
  ask({
    title: "Merge work packages",
    label: "Folder",
    description: "A package, or a folder that holds several. One undo takes the merge back.",
    submitLabel: "Merge",
    onAnswer: (folder) => void merge(folder.trim()),
  });
}

/** Accepts what this annotator accepted, and rejects the rest. */
export function takeReview(submission: Submission): Promise<void> {
  const { accept = [], reject = [] } = Object.groupBy(sentence().triplets, (triplet) =>
    supportersOf(triplet, [submission], currentSchema()).length > 0 ? "accept" : "reject",
  );
  return reviewAndMoveOn({ accept: accept.map(({ id }) => id), reject: reject.map(({ id }) => id) });
}

export const teamCommands = {
  "split-project": () => openDialog({ title: "Split into work packages", content: <SplitForm />, width: 560 }),
  "merge-packages": chooseAndMerge,
  adjudicate(): void {
    setFilter({ disputed: true });
    showScreen("review");
  },
  "take-review"(): void {
    const { submissions } = sentence();
    if (!submissions) return showHint("No work package with this sentence has been merged.");
    choose({
      title: "Whose review is right?",
      choices: submissions.map((submission) => ({
        name: submission.annotator,
        detail: counted(acceptedIn(submission).length, "triplet"),
        onChoose: () => takeReview(submission),
      })),
    });
  },
};
