import "@fontsource-variable/inter/index.css";
import "@mantine/core/styles.css";
import "@mantine/dropzone/styles.css";
import "@mantine/notifications/styles.css";
import "./global.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import { listenForCommands } from "./commands/keyboard.ts";
import { registerCommands } from "./commands/run.ts";
import { followCore } from "./core/project.ts";
import { documentCommands } from "./documents/commands.tsx";
import { filterCommands } from "./filter/commands.tsx";
import { frameCommands } from "./frame/commands.tsx";
import { draftCommands } from "./review/draft-commands.ts";
import { mentionCommands } from "./review/mention-commands.ts";
import { sentenceCommands } from "./review/sentence-commands.ts";
import { tripletCommands } from "./review/triplet-commands.ts";
import { projectCommands } from "./start/commands.ts";
import { tableCommands } from "./table/commands.ts";
import { trainingCommands } from "./training/commands.ts";

registerCommands({
  ...frameCommands,
  ...projectCommands,
  ...documentCommands,
  ...filterCommands,
  ...sentenceCommands,
  ...tripletCommands,
  ...mentionCommands,
  ...draftCommands,
  ...tableCommands,
  ...trainingCommands,
});
listenForCommands();
void followCore();

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
