import { Button, Switch } from "@mantine/core";
import type { ReactNode } from "react";
import { perform } from "../commands/run.ts";
import { client } from "../core/client.ts";
import { showFailure } from "../core/notices.ts";
import { useCore, useProject } from "../core/project.ts";
import { ask } from "../parts/dialog.tsx";
import { configure } from "./commands.ts";

/** The folder's name, out of the one with a checksum under which the encoder is stored. */
export function encoderTitle(name: string): string {
  return name.replaceAll(/^own\/|@.*$/g, "");
}

export function TrainingSettings(): ReactNode {
  const { automatic = true, encoder } = useProject((summary) => summary.extractors);
  const hasLabels = useProject(({ schema }) => schema.labels.length > 0);
  return (
    <>
      <Switch
        size="xs"
        mr="xs"
        label="Retrain by itself as I correct"
        checked={automatic}
        onChange={() => perform(() => configure({ automatic: !automatic }))}
      />
      {encoder && (
        <Button size="xs" variant="default" onClick={() => perform(() => configure({ encoder: null }))}>
          Stop using {encoderTitle(encoder)}
        </Button>
      )}
      {hasLabels && (
        <Button size="xs" variant="default" onClick={() => void chooseEncoder().catch(showFailure)}>
          Choose an encoder…
        </Button>
      )}
    </>
  );
}

async function chooseEncoder(): Promise<void> {
  const initial = useCore.getState().settings!.hasDialogs ? await client.dialogs.chooseFolder() : "";
  if (initial === null) return;
  ask({
    title: "Your own encoder",
    label: "Folder",
    description:
      "A BERT encoder as config.json, tokenizer.json, tokenizer_config.json and model.safetensors. It is copied, and the next labelled versions are trained on it. Your decisions stay as they are.",
    initial,
    submitLabel: "Use it",
    onAnswer: (folder) => configure({ encoder: folder.trim() }),
  });
}
