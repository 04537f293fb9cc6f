import { ActionIcon, Button, type ButtonProps, Menu, SegmentedControl } from "@mantine/core";
import type { ReactNode } from "react";
import { commandById, type CommandId } from "../../shared/commands.ts";
import { KeyCap } from "../parts/key-cap.tsx";
import { printChord } from "./keys.ts";
import { runCommand } from "./run.ts";

interface CommandProps {
  readonly command: CommandId;
}

function tooltipOf(command: CommandId, title = commandById(command).title): string {
  const chord = commandById(command).keys?.[0];
  return chord ? `${title} (${printChord(chord)})` : title;
}

export function CommandKey({ command }: CommandProps): ReactNode {
  return <KeyCap chord={commandById(command).keys?.[0]} />;
}

/** A button that runs a command and, unless told otherwise, shows its key. */
export function CommandButton({ command, children, ...props }: CommandProps & ButtonProps): ReactNode {
  const { title, keys } = commandById(command);
  return (
    <Button
      variant="default"
      size="xs"
      title={tooltipOf(command)}
      rightSection={keys && <CommandKey command={command} />}
      onClick={() => runCommand(command)}
      {...props}
    >
      {children ?? title}
    </Button>
  );
}

/** A row of buttons with short names. */
export function CommandButtons({ names }: { readonly names: Partial<Record<CommandId, string>> }): ReactNode {
  return Object.entries(names).map(([command, name]) => (
    <CommandButton key={command} command={command as CommandId} px={8}>
      {name}
    </CommandButton>
  ));
}

interface CommandIconProps extends CommandProps {
  readonly children: ReactNode;
  readonly title?: string;
  readonly disabled?: boolean;
}

export function CommandIcon({ command, children, title, disabled }: CommandIconProps): ReactNode {
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      bg={disabled ? "transparent" : undefined}
      disabled={disabled}
      aria-label={title ?? commandById(command).title}
      title={tooltipOf(command, title)}
      onClick={() => runCommand(command)}
    >
      {children}
    </ActionIcon>
  );
}

export function CommandMenuItems({ commands }: { readonly commands: readonly CommandId[] }): ReactNode {
  return commands.map((command) => (
    <Menu.Item key={command} rightSection={<CommandKey command={command} />} onClick={() => runCommand(command)}>
      {commandById(command).title}
    </Menu.Item>
  ));
}

export interface ChoiceProps {
  readonly title: string;
  readonly value: CommandId;
  readonly labels: Partial<Record<CommandId, string>>;
}

/** A choice between states, each of which has its command. */
export function CommandChoice({ title, value, labels }: ChoiceProps): ReactNode {
  return (
    <SegmentedControl
      size="xs"
      aria-label={title}
      transitionDuration={0}
      value={value}
      data={Object.entries(labels).map(([command, label]) => ({ value: command, label }))}
      onChange={(command) => runCommand(command as CommandId)}
      // After a click the keys belong to the sentence again.
      onMouseUp={() => setTimeout(() => (document.activeElement as HTMLElement | null)?.blur())}
    />
  );
}
