import type { Job } from "../../../shared/contract/job.ts";
import type { JobOptions } from "../../../shared/progress.ts";
import type { Study } from "../material.ts";
import { writeExport } from "../export/save.ts";
import { findVersion } from "../extractor.ts";
import { auditOf, drawAudit } from "../reports/audit.ts";
import { crossCheck } from "../reports/cross-check.ts";
import { learningCurve } from "../reports/curve.ts";
import { assessVersion, SAMPLE_SENTENCES } from "../reports/held-out.ts";
import { type Opened, typedPath } from "../session.ts";
import { configure, readVersion, restoreVersion } from "../versions.ts";
import { inProject } from "./procedures.ts";

function studying<Result>({ workspace, models }: Opened, work: Study<Result>, options: JobOptions): Promise<Result> {
  return workspace.read((snapshot) => work({ folder: workspace.project.folder, snapshot, models }, options));
}

/** A job that has the models read the project as it is now. */
export function study<Result>(opened: Opened, signal: AbortSignal | undefined, work: Study<Result>): Job<Result> {
  return opened.workspace.job(signal, (options) => studying(opened, work, options));
}

/** The same for a job that trains, which takes turns with retraining and purging. */
function trial<Result>(opened: Opened, signal: AbortSignal | undefined, work: Study<Result>): Job<Result> {
  return opened.workspace.job(signal, (options) => opened.trainer.inTurn(() => studying(opened, work, options)));
}

export const training = {
  retrain: inProject.training.retrain.handler(({ context: { workspace, trainer }, input, signal }) =>
    workspace.job(signal, (options) => trainer.retrain(input.thorough ?? false, options)),
  ),

  restore: inProject.training.restore.handler(({ context: { workspace }, input }) =>
    workspace.edit((draft) => restoreVersion(draft, input.version, input.kind)),
  ),

  configure: inProject.training.configure.handler(({ context: { workspace, trainer }, input }) =>
    configure(workspace, { ...input, encoder: input.encoder && typedPath(input.encoder) }).finally(() =>
      trainer.consider(),
    ),
  ),

  export: inProject.training.export.handler(async ({ context: { workspace }, input }) => {
    const { folder, state } = workspace.project;
    const content = await readVersion(folder, state.settings, input.version);
    await writeExport(folder, { path: typedPath(input.path), replace: true }, content);
  }),

  download: inProject.training.download.handler(async ({ context: { workspace }, input }) => {
    const { folder, state } = workspace.project;
    return new Blob([await readVersion(folder, state.settings, input.version)]);
  }),

  assess: inProject.training.assess.handler(({ context, input, signal }) =>
    study(context, signal, (source, options) => {
      const name = findVersion(source.snapshot.state.settings, input.version, input.kind);
      return assessVersion(source, name, SAMPLE_SENTENCES, options);
    }),
  ),

  curve: inProject.training.curve.handler(({ context, signal }) => trial(context, signal, learningCurve)),
  crossCheck: inProject.training.crossCheck.handler(({ context, signal }) => trial(context, signal, crossCheck)),

  drawAudit: inProject.training.drawAudit.handler(({ context: { workspace }, input }) =>
    workspace.edit((draft) => drawAudit(draft, input.count)),
  ),
  audit: inProject.training.audit.handler(({ context, signal }) => study(context, signal, auditOf)),
};
