import { Center, EmptyState } from "@mantine/core";
import { Dropzone } from "@mantine/dropzone";
import { IconFileUpload } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { perform } from "../commands/run.ts";
import { importFiles } from "./import.ts";

/** Covers the window while files are dragged over it. */
export function DropTarget(): ReactNode {
  return (
    <Dropzone.FullScreen
      activateOnKeyboard={false}
      aria-hidden
      inputProps={{ "aria-label": "Files to import" }}
      onDrop={(files) => perform(() => importFiles(files))}
    >
      <Center h="85vh">
        <EmptyState variant="light" icon={<IconFileUpload />} title="Drop to import" description="Text or JSONL" />
      </Center>
    </Dropzone.FullScreen>
  );
}
