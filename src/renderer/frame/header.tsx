import { Button, Divider, Menu } from "@mantine/core";
import {
  IconArrowBackUp,
  IconArrowForwardUp,
  IconChevronDown,
  IconCommand,
  IconDownload,
  IconKeyboard,
  IconPlus,
  IconRefresh,
} from "@tabler/icons-react";
import type { ReactNode } from "react";
import icon from "../../../resources/icon.svg";
import { CommandButton, CommandIcon, CommandMenuItems } from "../commands/command-button.tsx";
import { useProject } from "../core/project.ts";
import { useIsRetraining } from "../training/commands.ts";
import classes from "./frame.module.css";

export function Header(): ReactNode {
  const name = useProject((summary) => summary.name);
  const folder = useProject((summary) => summary.folder);
  const isRetraining = useIsRetraining();
  return (
    <header className={classes.header}>
      <img src={icon} alt="" width={26} height={26} />
      <Menu position="bottom-start" shadow="md" returnFocus={false}>
        <h1>
          <Menu.Target>
            <Button variant="subtle" color="gray" size="compact-md" rightSection={<IconChevronDown size={14} />}>
              {name}
            </Button>
          </Menu.Target>
        </h1>
        <Menu.Dropdown>
          <Menu.Label>{folder}</Menu.Label>
          <CommandMenuItems commands={["new-project", "open-project", "close-project"]} />
          <Menu.Divider />
          <CommandMenuItems commands={["set-annotator", "choose-theme"]} />
        </Menu.Dropdown>
      </Menu>
      <UndoButtons />
      <CommandIcon command="palette">
        <IconCommand size={18} />
      </CommandIcon>
      <CommandIcon command="shortcuts">
        <IconKeyboard size={18} />
      </CommandIcon>
      <Divider orientation="vertical" my={12} mx={4} />
      <Menu position="bottom-end" shadow="md" returnFocus={false}>
        <Menu.Target>
          <Button variant="default" size="xs" leftSection={<IconPlus size={15} />}>
            Import
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <CommandMenuItems commands={["import-files", "paste-text", "open-sample"]} />
        </Menu.Dropdown>
      </Menu>
      <CommandButton command="export" leftSection={<IconDownload size={15} />} rightSection={null}>
        Export
      </CommandButton>
      <CommandButton
        command="retrain"
        variant="filled"
        disabled={isRetraining}
        leftSection={<IconRefresh size={15} />}
        rightSection={null}
      />
    </header>
  );
}

function UndoButtons(): ReactNode {
  const undo = useProject((summary) => summary.undo);
  const redo = useProject((summary) => summary.redo);
  return (
    <>
      <CommandIcon command="undo" title={undo && `Undo: ${undo}`} disabled={!undo}>
        <IconArrowBackUp size={18} />
      </CommandIcon>
      <CommandIcon command="redo" title={redo && `Redo: ${redo}`} disabled={!redo}>
        <IconArrowForwardUp size={18} />
      </CommandIcon>
    </>
  );
}
