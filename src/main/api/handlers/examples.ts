import { exampleReport } from "../examples/report.ts";
import { allExamples, changeExamples, removeExamples } from "../examples/store.ts";
import { writeIntoProject } from "../examples/write.ts";
import { inProject } from "./procedures.ts";

export const examples = {
  list: inProject.examples.list.handler(({ context }) => allExamples(context.workspace.project.state)),
  write: inProject.examples.write.handler(({ context: { workspace, models, trainer }, input, signal }) =>
    workspace.job(signal, (options) => trainer.inTurn(() => writeIntoProject(workspace, models, input, options))),
  ),
  change: inProject.examples.change.handler(({ context: { workspace }, input }) =>
    workspace.edit((draft) => changeExamples(draft, input.examples, input.change)),
  ),
  remove: inProject.examples.remove.handler(({ context: { workspace }, input }) =>
    workspace.edit((draft) => removeExamples(draft, input.examples)),
  ),
  report: inProject.examples.report.handler(({ context: { workspace }, input }) =>
    exampleReport(workspace.project.state, input.label),
  ),
};
