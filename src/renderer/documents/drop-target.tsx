import { Center, EmptyState } from "@mantine/core";
import { Dropzone } from "@mantine/dropzone";
import { IconFileUpload } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { perform } from "../commands/run.ts";
import { offerFiles } from "./choose-sources.tsx";

/** Covers the window while files are dragged over it. */
export function DropTarget(): ReactNode {
  return (
    <Dropzone.FullScreen
      activateOnKeyboard={false}
      aria-hidden
      inputProps={{ "aria-label": "Files to import" }}
      onDrop={(files) => perform(() => offerFiles(files))}
    >
      <Center h="85vh">
        <EmptyState
          variant="light"
          icon={<IconFileUpload />}
          title="Drop to import"
          description="Text, tables, annotations, or a folder of them"
        />
      </Center>
    </Dropzone.FullScreen>
  );
}
