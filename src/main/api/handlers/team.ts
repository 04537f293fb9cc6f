import { healthOf } from "../health.ts";
import { typedPath } from "../session.ts";
import { agreementOf } from "../team/agreement.ts";
import { mergePackages } from "../team/merge.ts";
import { splitProject } from "../team/split.ts";
import { inProject } from "./procedures.ts";

export const team = {
  split: inProject.team.split.handler(({ context: { workspace }, input, signal }) => {
    const request = { ...input, folder: typedPath(input.folder) };
    return workspace.job(signal, (options) =>
      workspace.read((snapshot) => splitProject({ folder: workspace.project.folder, snapshot }, request, options)),
    );
  }),

  merge: inProject.team.merge.handler(({ context: { workspace }, input, signal }) =>
    workspace.job(signal, (options) => mergePackages(workspace, input.folders.map(typedPath), options)),
  ),

  agreement: inProject.team.agreement.handler(({ context: { workspace }, signal }) =>
    workspace.read((snapshot) => agreementOf(snapshot, signal)),
  ),
};

export const health = inProject.health.handler(({ context: { workspace }, signal }) =>
  workspace.read((snapshot) => healthOf(snapshot, signal)),
);
