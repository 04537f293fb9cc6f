import type { ReactNode } from "react";
import {
  DEFAULT_GENERATOR,
  DEFAULT_LANGUAGE_MODEL,
  LANGUAGE_MODEL_SIZES,
  type LanguageModelSize,
} from "../../shared/language-model.ts";
import { CommandButton } from "../commands/command-button.tsx";
import { client } from "../core/client.ts";
import { showFailure } from "../core/notices.ts";
import { useCore } from "../core/project.ts";
import { useScreen } from "../frame/screen.ts";
import { choose } from "../parts/chooser.tsx";
import { askForFolder } from "../parts/folder-question.ts";
import { modelTitle } from "../parts/wording.ts";

const NOTES: Readonly<Record<LanguageModelSize, string>> = { "135M": "quicker", "360M": "knows more, and is slower" };

/** Until the user chooses one for both, examples and rules each have their own. */
export function languageModel(screen = useScreen.getState()): string {
  const usual = screen === "rules" ? DEFAULT_LANGUAGE_MODEL : DEFAULT_GENERATOR;
  return useCore.getState().settings?.languageModel ?? usual;
}

function chooseFolder(): Promise<void> {
  return askForFolder({
    title: "Your own language model",
    description:
      "A model of SmolLM2's architecture (Llama), as config.json, tokenizer.json and model.safetensors. It is copied.",
    onAnswer: async (folder) => useCore.setState({ settings: await client.settings.addLanguageModel({ folder }) }),
  });
}

export function chooseLanguageModel(): void {
  const sizes = LANGUAGE_MODEL_SIZES.map((size) => ({
    name: `SmolLM2 ${size}`,
    detail: size === languageModel() ? "in use" : NOTES[size],
    onChoose: async () => useCore.setState({ settings: await client.settings.set({ languageModel: size }) }),
  }));
  const own = { name: "A folder with another model…", onChoose: () => void chooseFolder().catch(showFailure) };
  choose({ title: "Language model", choices: [...sizes, own] });
}

export function LanguageModelButton(): ReactNode {
  return (
    <CommandButton command="choose-language-model">Model: {modelTitle(useCore(() => languageModel()))}</CommandButton>
  );
}
