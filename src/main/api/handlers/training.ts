import { restoreVersion, retrain } from "../retrain.ts";
import { inProject } from "./procedures.ts";

export const training = {
  retrain: inProject.training.retrain.handler(
    ({ context: { workspace, models, suggester, trainings }, input, signal }) =>
      workspace.job(signal, (options) =>
        trainings.run(async () => {
          const version = await retrain(workspace, models, input.thorough ?? false, options);
          suggester.refresh({ cursor: false });
          return version;
        }),
      ),
  ),

  restore: inProject.training.restore.handler(async ({ context: { workspace, suggester }, input }) => {
    const update = await workspace.edit((draft) => restoreVersion(draft, input.version));
    suggester.refresh({ cursor: false });
    return update;
  }),
};
