import { defaultModelsDir } from "../../models/download.ts";
import { runtimeProblem } from "../../models/runtime-support.ts";
import { runJob } from "../job.ts";
import { writeBundle } from "../models/bundle.ts";
import { downloadModel, findModel, listModels, removeModel } from "../models/inventory.ts";
import { loadModels } from "../models/load.ts";
import { typedPath } from "../session.ts";
import { procedures } from "./procedures.ts";

export const models = {
  list: procedures.models.list.handler(async () => {
    const folder = defaultModelsDir();
    return { folder, models: await listModels(folder), problem: runtimeProblem() };
  }),

  download: procedures.models.download.handler(({ context, input, signal }) => {
    const store = { modelsDir: defaultModelsDir(), fetch: context.session.host.fetch };
    return runJob([signal], (options) => downloadModel(store, input.name, options));
  }),

  remove: procedures.models.remove.handler(async ({ context, input }) => {
    const entry = await findModel(defaultModelsDir(), input.name);
    context.session.restartModels();
    await removeModel(entry);
  }),

  load: procedures.models.load.handler(({ input, signal }) =>
    runJob([signal], (options) => loadModels(defaultModelsDir(), typedPath(input.path), options)),
  ),

  bundle: procedures.models.bundle.handler(({ input, signal }) =>
    runJob([signal], (options) => writeBundle(defaultModelsDir(), { ...input, path: typedPath(input.path) }, options)),
  ),
};
