import type { Hotkey } from "../commands/hotkeys.ts";
import { showHint } from "../core/notices.ts";
import { currentSchema } from "../core/project.ts";
import { setAttribute } from "./choices.ts";
import { labelDraft } from "./draft-commands.ts";
import { focusedTriplet, modeOf, useEditor } from "./editor.ts";
import { mentionAttributes, setMentionType, withMention } from "./mention-commands.ts";
import { labelTriplet, tripletAttributes } from "./triplet-commands.ts";

/** Applies the label, entity type or attribute that the user bound to a key. */
export function pressHotkey({ list, name }: Hotkey): unknown {
  const mode = modeOf(useEditor.getState());
  if (list === "labels") return mode === "draft" ? labelDraft(name) : labelTriplet(name);
  if (mode === "draft") return showHint("Finish the new triplet first.");
  if (list === "types") return withMention((mention) => setMentionType(mention, name));

  const attribute = currentSchema().attributes.find((entry) => entry.name === name)!;
  if (attribute.target === "mention" || (attribute.target === "both" && mode === "words")) {
    return withMention((mention) => setAttribute(attribute, mentionAttributes(mention)));
  }
  const triplet = focusedTriplet();
  return triplet && setAttribute(attribute, tripletAttributes(triplet));
}
