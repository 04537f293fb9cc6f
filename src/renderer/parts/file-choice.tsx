import { Button, FileButton, Group, Text } from "@mantine/core";
import type { ReactNode } from "react";

interface FileChoiceProps {
  readonly label: string;
  readonly file: File | null;
  readonly onChange: (file: File | null) => void;
}

/** Offers a file in place of the text field above it. */
export function FileChoice({ label, file, onChange }: FileChoiceProps): ReactNode {
  return (
    <Group gap="xs">
      <FileButton onChange={onChange} inputProps={{ "aria-label": label }}>
        {(props) => (
          <Button size="xs" variant="default" {...props}>
            Use a file…
          </Button>
        )}
      </FileButton>
      <Text size="sm">{file?.name}</Text>
    </Group>
  );
}
