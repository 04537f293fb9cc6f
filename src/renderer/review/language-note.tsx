import { Alert, Text } from "@mantine/core";
import { IconLanguage } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { extractorInUse } from "../../shared/extractor-in-use.ts";
import { STARTER } from "../../shared/extractor-version.ts";
import { isInOtherScript, OTHER_SCRIPT } from "../../shared/script.ts";
import { CommandButton } from "../commands/command-button.tsx";
import { useProject } from "../core/project.ts";
import { Note } from "../parts/layout.tsx";

/** Says why a sentence that is clearly not English gets poor suggestions, and what helps. */
export function LanguageNote({ text }: { readonly text: string }): ReactNode {
  const isMultilingual = useProject(({ extractors }) => extractors.multilingual);
  const isLabelled = useProject((summary) => extractorInUse(summary).kind === "labelled");
  const isStarter = useProject((summary) => extractorInUse(summary).version === STARTER);
  if (!isInOtherScript(text)) return null;
  if (isMultilingual) {
    return (
      isLabelled &&
      isStarter && <Note>The starter for labels knows English only. Label some sentences, and retrain.</Note>
    );
  }
  return (
    <Alert mt="xs" color="gray" icon={<IconLanguage />} role="note">
      <Text size="sm" mb="xs">
        {OTHER_SCRIPT} The multilingual one is a download of 480 MB. Your decisions stay as they are.
      </Text>
      <CommandButton command="use-multilingual" />
    </Alert>
  );
}
