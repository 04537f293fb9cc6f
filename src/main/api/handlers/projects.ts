import { defaultModelsDir } from "../../models/download.ts";
import { addLanguageModel } from "../../models/own-language-model.ts";
import { typedPath } from "../session.ts";
import { procedures } from "./procedures.ts";

export const events = procedures.events.handler(({ context, signal }) => context.session.events(signal));

export const projects = {
  recent: procedures.projects.recent.handler(({ context }) => context.session.appData.recent()),
  forget: procedures.projects.forget.handler(({ context, input }) => context.session.appData.forget(input.folder)),
  create: procedures.projects.create.handler(({ context, input }) => context.session.create(input)),
  open: procedures.projects.open.handler(({ context, input }) => context.session.open(input.folder)),
  close: procedures.projects.close.handler(({ context }) => context.session.close()),
  current: procedures.projects.current.handler(({ context }) => context.session.summary),
};

export const settings = {
  get: procedures.settings.get.handler(({ context }) => context.session.settings()),
  set: procedures.settings.set.handler(({ context, input }) => context.session.settings(input)),
  addLanguageModel: procedures.settings.addLanguageModel.handler(async ({ context, input }) =>
    context.session.settings({ languageModel: await addLanguageModel(defaultModelsDir(), typedPath(input.folder)) }),
  ),
};

export const dialogs = {
  chooseFolder: procedures.dialogs.chooseFolder.handler(
    ({ context }) => context.session.host.dialogs?.chooseFolder() ?? null,
  ),
  chooseFiles: procedures.dialogs.chooseFiles.handler(
    ({ context }) => context.session.host.dialogs?.chooseFiles() ?? [],
  ),
  chooseSavePath: procedures.dialogs.chooseSavePath.handler(
    ({ context, input }) => context.session.host.dialogs?.chooseSavePath(input.defaultName) ?? null,
  ),
};
