import type { Job } from "../../../shared/contract/job.ts";
import type { Update } from "../../../shared/contract/views.ts";
import {
  NOUNS,
  renamedInSchema,
  renamedInSentence,
  type Renaming,
  withDefinition,
} from "../../../shared/edits/schema-edits.ts";
import { blobInput } from "../../formats/input.ts";
import type { SentenceOutline } from "../../project/outline.ts";
import { applyRewrite, type Rewrite } from "../../project/rewrite.ts";
import { relabelExamples } from "../examples/store.ts";
import { addLabels, mapPhrase } from "../labelling.ts";
import { frequentPhrases } from "../phrases.ts";
import { relabelRules } from "../rules/store.ts";
import { usageOf } from "../tally.ts";
import type { Workspace } from "../workspace.ts";
import { inProject } from "./procedures.ts";
import { study } from "./training.ts";

function uses({ triplets, mentions }: SentenceOutline, { list, name }: Renaming): boolean {
  if (list === "labels") return triplets.some(({ label }) => label === name);
  if (list === "types") return mentions.some(({ type }) => type === name);
  return [...triplets, ...mentions].some(({ attributes }) => attributes && Object.hasOwn(attributes, name));
}

function rename(workspace: Workspace, renaming: Renaming, signal: AbortSignal | undefined): Job<Update> {
  const { list, name, to } = renaming;
  return workspace.job(signal, (options) =>
    workspace.edit(async (draft) => {
      if (name === to) return;
      const { schema, terms } = draft.state.settings;
      if (list === "labels" && to !== undefined) relabelRules(draft, name, to);
      draft.putSettings({ schema: renamedInSchema(schema, renaming) });
      if (list === "types" && terms.some(({ type }) => type === name)) {
        draft.putSettings({ terms: terms.map((term) => (term.type === name ? { ...term, type: to } : term)) });
      }
      if (list === "labels") relabelExamples(draft, name, to);
      const editor = workspace.editor(draft, { bulk: true });
      const rewrite: Rewrite = {
        select: (outline) => outline.filter((sentence) => uses(sentence, renaming)),
        change: (sentence) => renamedInSentence(sentence, renaming, editor),
      };
      await applyRewrite(draft, rewrite, options);
      const verb = to === undefined ? "Delete" : schema[list].some((other) => other.name === to) ? "Merge" : "Rename";
      return { description: `${verb} the ${NOUNS[list]} "${name}"` };
    }),
  );
}

export const schema = {
  put: inProject.schema.put.handler(({ context: { workspace }, input }) =>
    workspace.edit((draft) => {
      draft.putSettings({ schema: withDefinition(draft.state.settings.schema, input) });
      return { description: `Define the ${NOUNS[input.list]} "${input.value.name}"` };
    }),
  ),
  addLabels: inProject.schema.addLabels.handler(({ context: { workspace }, input: { file } }) =>
    addLabels(workspace, blobInput(file.name, file)),
  ),
  phrases: inProject.schema.phrases.handler(({ context, signal }) => study(context, signal, frequentPhrases)),
  mapPhrase: inProject.schema.mapPhrase.handler(({ context: { workspace }, input, signal }) =>
    workspace.job(signal, (options) => mapPhrase(workspace, input, options)),
  ),
  rename: inProject.schema.rename.handler(({ context, input, signal }) => rename(context.workspace, input, signal)),
  remove: inProject.schema.remove.handler(({ context, input, signal }) => rename(context.workspace, input, signal)),
  usage: inProject.schema.usage.handler(({ context: { workspace }, signal }) =>
    workspace.read((snapshot) => usageOf(snapshot, signal)),
  ),
  setGuidelines: inProject.schema.setGuidelines.handler(({ context: { workspace }, input: { guidelines } }) =>
    workspace.edit((draft) => {
      const old = draft.state.settings.schema;
      if (guidelines !== old.guidelines) draft.putSettings({ schema: { ...old, guidelines } });
      return { description: "Change the guidelines" };
    }),
  ),
};
