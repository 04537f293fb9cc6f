import type { Command, CommandGroup, Scope } from "./commands/command.ts";
import { DOCUMENT_COMMANDS } from "./commands/documents.ts";
import { EXAMPLE_COMMANDS } from "./commands/examples.ts";
import { FRAME_COMMANDS } from "./commands/frame.ts";
import { REVIEW_COMMANDS } from "./commands/review.ts";
import { RULE_COMMANDS } from "./commands/rules.ts";
import { TEAM_COMMANDS } from "./commands/team.ts";
import { TRAINING_COMMANDS } from "./commands/training.ts";

/** Every command, for the keyboard, the palette, the shortcut sheet and the native menus. */
const COMMAND_GROUPS = [
  ...REVIEW_COMMANDS,
  ...TRAINING_COMMANDS,
  ...EXAMPLE_COMMANDS,
  ...RULE_COMMANDS,
  ...DOCUMENT_COMMANDS,
  ...TEAM_COMMANDS,
  ...FRAME_COMMANDS,
];

type IdsOf<Group> = Group extends CommandGroup ? keyof Group["commands"] : never;
export type CommandId = IdsOf<(typeof COMMAND_GROUPS)[number]>;

export interface ListedCommand extends Command {
  readonly id: CommandId;
  readonly group: string;
  readonly scopes: readonly Scope[];
}

export const COMMANDS: readonly ListedCommand[] = COMMAND_GROUPS.flatMap(({ title, scopes, commands }) =>
  Object.entries<Command>(commands).map(([id, command]) => ({ ...command, id: id as CommandId, group: title, scopes })),
);

export function commandById(id: CommandId): ListedCommand {
  return COMMANDS.find((command) => command.id === id)!;
}
