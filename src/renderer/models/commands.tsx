import { Text } from "@mantine/core";
import type { Job } from "../../shared/contract/job.ts";
import type { ModelEntry } from "../../shared/contract/models.ts";
import { client, queries, queryClient } from "../core/client.ts";
import { isRunning, runJob } from "../core/jobs.ts";
import { showHint, showOutcome } from "../core/notices.ts";
import { useCore } from "../core/project.ts";
import { showScreen } from "../frame/screen.ts";
import { ask, DialogForm, openDialog } from "../parts/dialog.tsx";

export const MODEL_JOB = "Transferring models";

function refresh(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: queries.models.key() });
}

async function transfer(
  outcome: string,
  start: (options: { signal: AbortSignal }) => Promise<Job<string[]>>,
): Promise<void> {
  if (isRunning(MODEL_JOB)) return showHint("Wait for the models that are being transferred.");
  showScreen("models");
  const names = await runJob(MODEL_JOB, start);
  await refresh();
  if (names) showOutcome(outcome, names.join(", "));
}

export function download({ name }: ModelEntry): void {
  void transfer("Downloaded", (options) => client.models.download({ name }, options));
}

export function confirmRemoval({ name, repository }: ModelEntry): void {
  const content = (
    <DialogForm submitLabel="Remove" danger focusSubmit onSubmit={() => client.models.remove({ name }).then(refresh)}>
      <Text size="sm">
        {repository
          ? "Tercet downloads it again when a feature needs it."
          : "Whatever uses it fails until you add its folder again."}{" "}
        Any retraining or writing that is under way stops. Your projects stay as they are.
      </Text>
    </DialogForm>
  );
  openDialog({ title: `Remove ${name}?`, content });
}

interface PathQuestion {
  readonly title: string;
  readonly description: string;
  readonly submitLabel: string;
  /** The system's dialog, where the host has them. */
  readonly choose: () => Promise<string | null | undefined>;
}

async function withPath(
  { choose, ...question }: PathQuestion,
  act: (path: string, isChosen: boolean) => Promise<void>,
): Promise<void> {
  if (!useCore.getState().settings!.hasDialogs) {
    return ask({ ...question, label: "Path", onAnswer: (path) => void act(path.trim(), false) });
  }
  const path = await choose();
  if (path) void act(path, true);
}

function load(question: Omit<PathQuestion, "submitLabel">): Promise<void> {
  return withPath({ ...question, submitLabel: "Load" }, (path) =>
    transfer("Loaded", (options) => client.models.load({ path }, options)),
  );
}

export const modelCommands = {
  "load-model-folder": () =>
    load({
      title: "Load models from a folder",
      description: "A model's folder, or a copy of another machine's folder of models. The files are copied.",
      choose: () => client.dialogs.chooseFolder(),
    }),
  "load-model-bundle": () =>
    load({
      title: "Load a bundle of models",
      description: "A file that Tercet saved on another machine.",
      choose: async () => (await client.dialogs.chooseFiles())[0],
    }),
  "save-model-bundle": () =>
    withPath(
      {
        title: "Save a bundle of models",
        description: "A new file for every installed model, such as ~/tercet-models.zip.",
        submitLabel: "Save",
        choose: () => client.dialogs.chooseSavePath({ defaultName: "tercet-models.zip" }),
      },
      // The system's dialog has asked before it names a file that exists.
      (path, replace) => transfer("Saved the bundle", (options) => client.models.bundle({ path, replace }, options)),
    ),
};
