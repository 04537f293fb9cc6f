import type { PhraseMapping } from "../../shared/contract/schema.ts";
import type { Update } from "../../shared/contract/views.ts";
import type { Editor } from "../../shared/edits/editor.ts";
import { changeTriplets } from "../../shared/edits/passage.ts";
import { withLabels } from "../../shared/edits/schema-edits.ts";
import { decided, storeRelabelled } from "../../shared/edits/triplet-edits.ts";
import { fold } from "../../shared/fold.ts";
import type { JobOptions } from "../../shared/progress.ts";
import type { Input } from "../formats/input.ts";
import { readLabelList } from "../formats/label-list.ts";
import { applyRewrite, type Rewrite } from "../project/rewrite.ts";
import { changedTriplets } from "./bulk.ts";
import { unmappedPhrase } from "./phrases.ts";
import type { Workspace } from "./workspace.ts";

export async function addLabels(workspace: Workspace, list: Input): Promise<Update> {
  const labels = await readLabelList(list);
  return workspace.edit((draft) => {
    draft.putSettings({ schema: withLabels(draft.state.settings.schema, labels) });
    return {
      description: labels.length === 1 ? `Define the label "${labels[0]!.name}"` : `Define ${labels.length} labels`,
    };
  });
}

export async function mapPhrase(
  workspace: Workspace,
  mapping: PhraseMapping,
  options: JobOptions,
): Promise<Update & { readonly changed: number }> {
  const { phrase, label, swap } = mapping;
  let changed = 0;
  const update = await workspace.edit(async (draft) => {
    const { schema } = draft.state.settings;
    if (!schema.labels.some(({ name }) => name === label)) {
      const template = swap ? `[Y] ${phrase} [X]` : `[X] ${phrase} [Y]`;
      draft.putSettings({ schema: withLabels(schema, [{ name: label, template }]) });
    }
    const rewrite = mappingRewrite(mapping, workspace.editor(draft, { bulk: true }));
    await applyRewrite(draft, rewrite, options, (sentences) => (changed += sentences.flatMap(changedTriplets).length));
    return { description: `Label the phrase as "${label}"` };
  });
  return { ...update, changed };
}

/**
 * Gives a label to the open triplets of a phrase, and leaves their status as it is. The phrase would read wrongly
 * with head and tail swapped, so with `swap` each gets a labelled twin instead.
 */
function mappingRewrite({ phrase, label, swap }: PhraseMapping, editor: Editor): Rewrite {
  const wanted = fold(phrase);
  return {
    select: (outline) => outline.filter((each) => each.triplets.some((t) => unmappedPhrase(each, t) === wanted)),
    change: (sentence) =>
      changeTriplets(sentence, (passage, triplet) => {
        const { head, relation, tail, status, origin } = triplet;
        const isOpen = triplet.label === undefined && status !== "rejected" && tail.spans.length > 0;
        if (!isOpen || fold(relation!.text) !== wanted) return passage;
        const twin = { id: editor.newId(), head: tail, tail: head, status, origin };
        return storeRelabelled(passage, decided(swap ? twin : triplet, "relabel", { label }, editor), editor);
      }),
  };
}
