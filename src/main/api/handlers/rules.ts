import { auditHtml, auditJsonl } from "../../rules/audit-report.ts";
import { writeExport } from "../export/save.ts";
import { induceInto, writeRule } from "../rules/induce.ts";
import { premisesOf, previewRule, reportOf, viewsOfRules } from "../rules/review.ts";
import { changeRules, listsOf, removeRules, rulesOf, setLists } from "../rules/store.ts";
import { addCopies, swapTest } from "../rules/swap.ts";
import { typedPath } from "../session.ts";
import { inProject } from "./procedures.ts";
import { study } from "./training.ts";

export const rules = {
  premises: inProject.rules.premises.handler(({ context }) => premisesOf(context.workspace.project.state)),
  list: inProject.rules.list.handler(({ context: { workspace }, input, signal }) =>
    workspace.read((snapshot) =>
      viewsOfRules(
        snapshot,
        rulesOf(snapshot.state).filter(({ premise }) => premise === input.premise),
        signal,
      ),
    ),
  ),
  preview: inProject.rules.preview.handler(({ context: { workspace }, input, signal }) =>
    workspace.read((snapshot) => previewRule(snapshot, input, signal)),
  ),
  induce: inProject.rules.induce.handler(({ context: { workspace, models }, input, signal }) =>
    workspace.job(signal, (options) => induceInto(workspace, models, input, options)),
  ),
  write: inProject.rules.write.handler(({ context: { workspace, models }, input, signal }) =>
    workspace.job(signal, (options) => writeRule(workspace, models, input, options)),
  ),
  change: inProject.rules.change.handler(({ context: { workspace }, input }) =>
    workspace.edit((draft) => changeRules(draft, input.rules, input.change)),
  ),
  remove: inProject.rules.remove.handler(({ context: { workspace }, input }) =>
    workspace.edit((draft) => removeRules(draft, input.rules)),
  ),
  report: inProject.rules.report.handler(({ context: { workspace }, input, signal }) =>
    workspace.read((snapshot) => reportOf(snapshot, input.format, signal)),
  ),

  lists: inProject.rules.lists.handler(({ context }) => listsOf(context.workspace.project.state)),
  setLists: inProject.rules.setLists.handler(({ context: { workspace }, input }) =>
    workspace.edit((draft) => setLists(draft, input)),
  ),
  swapTest: inProject.rules.swapTest.handler(({ context, signal }) => study(context, signal, swapTest)),
  addCopies: inProject.rules.addCopies.handler(({ context: { workspace }, signal }) =>
    workspace.job(signal, (options) => addCopies(workspace, options)),
  ),

  audit: inProject.rules.audit.handler(({ context: { workspace, models }, input, signal }) =>
    workspace.job(signal, async (options) => {
      const audit = await models.run("auditModels", input, { ...options, background: true });
      return { ...audit, html: auditHtml(audit), jsonl: auditJsonl(audit) };
    }),
  ),
  save: inProject.rules.save.handler(async ({ context: { workspace }, input: { path, text } }) => {
    await writeExport(workspace.project.folder, { path: typedPath(path), replace: true }, Buffer.from(text));
  }),
};
