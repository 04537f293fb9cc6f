import type { Settings } from "../../shared/contract/projects.ts";
import type { Update } from "../../shared/contract/views.ts";
import { handle } from "../commands/run.ts";
import { availableCommands } from "../commands/scopes.ts";
import { ShortcutSheet } from "../commands/shortcut-sheet.tsx";
import { client } from "../core/client.ts";
import { showHint } from "../core/notices.ts";
import { shown, useCore } from "../core/project.ts";
import { choose } from "../parts/chooser.tsx";
import { ask, openDialog } from "../parts/dialog.tsx";
import { showFocus } from "../review/editor.ts";
import { showScreen } from "./screen.ts";

async function changeSettings(change: Partial<Pick<Settings, "annotator" | "theme">>): Promise<void> {
  useCore.setState({ settings: await client.settings.set(change) });
}

async function travel(verb: "undo" | "redo", step: Promise<Update | null>): Promise<void> {
  const update = await shown(step);
  if (update) await showFocus(update.focus);
  else showHint(`There is nothing to ${verb}.`);
}

export const frameCommands = {
  undo: () => travel("undo", client.edits.undo()),
  redo: () => travel("redo", client.edits.redo()),

  "show-review": () => showScreen("review"),
  "show-table": () => showScreen("table"),
  "show-graph": () => showScreen("graph"),
  "show-entities": () => showScreen("entities"),
  "show-labels": () => showScreen("labels"),
  "show-documents": () => showScreen("documents"),
  "show-training": () => showScreen("training"),
  "show-health": () => showScreen("health"),
  "show-team": () => showScreen("team"),
  "show-examples": () => showScreen("examples"),
  "show-rules": () => showScreen("rules"),
  "show-models": () => showScreen("models"),

  palette: () =>
    choose({
      title: "Commands",
      choices: availableCommands()
        .filter(({ id }) => id !== "palette")
        .map(({ id, title, group, keys }) => ({
          name: title,
          detail: group,
          chord: keys?.[0],
          onChoose: () => handle(id),
        })),
    }),
  shortcuts: () => openDialog({ title: "Keyboard shortcuts", content: <ShortcutSheet />, width: 1100 }),
  "set-annotator": () =>
    ask({
      title: "Annotator",
      label: "Your name",
      description: "It is recorded with every decision that you make from now on.",
      initial: useCore.getState().settings?.annotator,
      onAnswer: (annotator) => changeSettings({ annotator }),
    }),
  "choose-theme": () =>
    choose({
      title: "Theme",
      choices: [
        { name: "Follow the system", onChoose: () => changeSettings({ theme: "auto" }) },
        { name: "Light", onChoose: () => changeSettings({ theme: "light" }) },
        { name: "Dark", onChoose: () => changeSettings({ theme: "dark" }) },
      ],
    }),
};
