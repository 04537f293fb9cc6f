import { Button, Switch } from "@mantine/core";
import type { ReactNode } from "react";
import { CommandChoice } from "../commands/command-button.tsx";
import { perform } from "../commands/run.ts";
import { showFailure } from "../core/notices.ts";
import { useProject } from "../core/project.ts";
import { askForFolder } from "../parts/folder-question.ts";
import { modelTitle } from "../parts/wording.ts";
import { configure } from "./commands.ts";

export function TrainingSettings(): ReactNode {
  const { automatic = true, encoder, multilingual } = useProject((summary) => summary.extractors);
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
      <CommandChoice
        title="Encoder"
        value={multilingual ? "use-multilingual" : "use-english"}
        labels={{ "use-english": "English", "use-multilingual": "Multilingual" }}
      />
      {encoder && (
        <Button size="xs" variant="default" onClick={() => perform(() => configure({ encoder: null }))}>
          Stop using {modelTitle(encoder)}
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

function chooseEncoder(): Promise<void> {
  return askForFolder({
    title: "Your own encoder",
    description:
      "A BERT encoder as config.json, tokenizer.json, tokenizer_config.json and model.safetensors. It is copied, and the next labelled versions are trained on it. Your decisions stay as they are.",
    onAnswer: (encoder) => configure({ encoder }),
  });
}
