import { client } from "../core/client.ts";
import { useCore } from "../core/project.ts";
import { ask } from "../parts/dialog.tsx";

async function openProject(): Promise<void> {
  const { hasDialogs, projectsFolder } = useCore.getState().settings!;
  if (hasDialogs) {
    const folder = await client.dialogs.chooseFolder();
    if (folder) await client.projects.open({ folder });
    return;
  }
  ask({
    title: "Open a project",
    label: "The project's folder",
    description: `New projects are in ${projectsFolder}.`,
    submitLabel: "Open",
    onAnswer: (folder) => client.projects.open({ folder: folder.trim() }),
  });
}

export const projectCommands = {
  "new-project": () =>
    ask({
      title: "New project",
      label: "Name",
      description: `It becomes a folder in ${useCore.getState().settings!.projectsFolder}, which you can move later.`,
      submitLabel: "Create",
      onAnswer: (name) => client.projects.create({ name }),
    }),
  "open-project": openProject,
  "close-project": () => client.projects.close(),
};
