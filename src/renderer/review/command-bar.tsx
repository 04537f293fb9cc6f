import { Button, Menu } from "@mantine/core";
import { IconChevronUp } from "@tabler/icons-react";
import { memo, type ReactNode } from "react";
import { type CommandId, COMMANDS } from "../../shared/commands.ts";
import { CommandButton, CommandButtons, CommandMenuItems } from "../commands/command-button.tsx";
import { wantedPart } from "./draft-commands.ts";
import { modeOf, useEditor } from "./editor.ts";
import classes from "./review.module.css";

type Buttons = readonly (readonly [CommandId, name: string])[];

/** The commands with a button of their own; the last one is the main one. The others are under "More". */
const BUTTONS: Readonly<Record<ReturnType<typeof modeOf>, Buttons>> = {
  triplet: [
    ["accept", "Accept"],
    ["reject", "Reject"],
    ["swap", "Swap"],
    ["next-alternative", "Alternative"],
    ["relabel", "Label"],
    ["new-triplet", "New"],
    ["accept-sentence", "Accept all and next"],
  ],
  words: [
    ["set-head", "Head"],
    ["set-relation", "Relation"],
    ["set-tail", "Tail"],
    ["mention-type", "Mention"],
    ["link-entity", "Entity"],
    ["cancel", "Cancel"],
    ["new-triplet", "New triplet from here"],
  ],
  draft: [
    ["complete", "Complete"],
    ["skip-part", "Leave empty"],
    ["cancel", "Cancel"],
    ["take-words", "Take the words"],
  ],
};

export const CommandBar = memo(function CommandBar(): ReactNode {
  const mode = useEditor(modeOf);
  const wantsRelation = useEditor(({ draft }) => draft !== undefined && wantedPart(draft) === "relation");
  const buttons: Buttons = wantsRelation ? [["label-draft", "Label"], ...BUTTONS.draft] : BUTTONS[mode];
  const [main, mainName] = buttons.at(-1)!;
  const others = COMMANDS.filter(({ id, scopes }) => scopes.includes(mode) && !buttons.some(([shown]) => shown === id));
  return (
    <div className={classes.commandBar}>
      <div>
        <CommandButtons names={Object.fromEntries(buttons.slice(0, -1))} />
      </div>
      <div>
        <Hint />
        <Menu position="top-end" shadow="md" returnFocus={false}>
          <Menu.Target>
            <Button variant="default" size="xs" px={8} rightSection={<IconChevronUp size={14} />}>
              More
            </Button>
          </Menu.Target>
          <Menu.Dropdown mah="70vh" style={{ overflowY: "auto" }}>
            <CommandMenuItems commands={others.map(({ id }) => id)} />
          </Menu.Dropdown>
        </Menu>
        <CommandButton command={main} variant="filled">
          {mainName}
        </CommandButton>
      </div>
    </div>
  );
});

function Hint(): ReactNode {
  const part = useEditor((editor) => (modeOf(editor) === "triplet" ? editor.part : undefined));
  return (
    <small>
      {part
        ? `Shift or Alt with ← → moves the ${part}'s ends. H, R, T switch.`
        : "← → move, Shift extends, + adds a piece."}
    </small>
  );
}
