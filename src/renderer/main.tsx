import "@fontsource-variable/inter/index.css";
import "@mantine/core/styles.css";
import "@mantine/dropzone/styles.css";
import "@mantine/notifications/styles.css";
import "./global.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { messageOf } from "../shared/error.ts";
import { App } from "./app.tsx";
import { listenForCommands } from "./commands/keyboard.ts";
import { registerCommands } from "./commands/run.ts";
import { followCore } from "./core/project.ts";
import { documentCommands } from "./documents/commands.tsx";
import { exampleCommands } from "./examples/commands.tsx";
import { filterCommands } from "./filter/commands.tsx";
import { frameCommands } from "./frame/commands.tsx";
import { modelCommands } from "./models/commands.tsx";
import { draftCommands } from "./review/draft-commands.ts";
import { mentionCommands } from "./review/mention-commands.ts";
import { sentenceCommands } from "./review/sentence-commands.ts";
import { tripletCommands } from "./review/triplet-commands.ts";
import { ruleCommands } from "./rules/commands.tsx";
import { projectCommands } from "./start/commands.ts";
import { tableCommands } from "./table/commands.ts";
import { teamCommands } from "./team/commands.tsx";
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
  ...teamCommands,
  ...trainingCommands,
  ...exampleCommands,
  ...ruleCommands,
  ...modelCommands,
});
listenForCommands();
void followCore();

const root = createRoot(document.getElementById("root")!, {
  onUncaughtError(error) {
    reportError(error);
    root.render(<p role="alert">The window failed: {messageOf(error)}. Your edits are saved. Open Tercet again.</p>);
  },
});
root.render(
  <StrictMode>
    <App />
  </StrictMode>,
);
