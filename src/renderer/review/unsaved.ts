import type { SentenceView } from "../../shared/contract/views.ts";
import type { Action } from "../../shared/edits/action.ts";
import { applyAction } from "../../shared/edits/apply.ts";
import { TercetError } from "../../shared/error.ts";
import { currentSchema, useCore } from "../core/project.ts";

/** An edit as it will look once the core has saved it. It is only ever drawn: no command reads it. */
export interface Unsaved {
  readonly sentence: SentenceView;
  /** The id of the triplet that it adds or changes, which is marked as being saved. */
  readonly triplet: string;
}

/** Nothing unless the action changes a triplet, and this sentence alone is enough to tell how. */
export function foresee(sentence: SentenceView, action: Action): Unsaved | undefined {
  if (sentence.context.length > 0 || !("triplet" in action || action.kind === "add")) return undefined;
  const signature = { annotator: useCore.getState().settings!.annotator, time: new Date().toISOString() };
  const editor = { signature, schema: currentSchema(), newId: () => crypto.randomUUID() };
  try {
    const { passage, triplet } = applyAction([sentence], sentence, action, editor);
    return { sentence: { ...sentence, ...passage[0] }, triplet: triplet! };
  } catch (error) {
    // The core sees the whole document, so whether the action is wrong is for it to say.
    if (error instanceof TercetError) return undefined;
    throw error;
  }
}
