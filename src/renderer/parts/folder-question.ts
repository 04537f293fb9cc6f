import { client } from "../core/client.ts";
import { useCore } from "../core/project.ts";
import { ask } from "./dialog.tsx";

interface FolderQuestion {
  readonly title: string;
  readonly description: string;
  readonly onAnswer: (folder: string) => unknown;
}

/** Asks for a model's folder, through the system's dialog first if there is one. */
export async function askForFolder({ onAnswer, ...question }: FolderQuestion): Promise<void> {
  const initial = useCore.getState().settings!.hasDialogs ? await client.dialogs.chooseFolder() : "";
  if (initial === null) return;
  ask({ ...question, label: "Folder", initial, submitLabel: "Use it", onAnswer: (folder) => onAnswer(folder.trim()) });
}
