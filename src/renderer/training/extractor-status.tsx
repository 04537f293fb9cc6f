import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { extractorInUse } from "../../shared/extractor-in-use.ts";
import { useCore, useProject } from "../core/project.ts";

/** The extractor in use, and what automatic retraining is doing. Nothing here moves, so that keys stay quick. */
export function ExtractorStatus(): ReactNode {
  const version = useProject((summary) => extractorInUse(summary).version);
  const isLabelled = useProject((summary) => extractorInUse(summary).kind === "labelled");
  const isMultilingual = useProject(({ extractors }) => extractors.multilingual);
  const training = useCore((core) => core.training);
  return (
    <>
      {training.state === "running" && <span>Learning from your corrections…</span>}
      {training.state === "failed" && (
        <Text span inherit c="var(--bad)" title={training.message}>
          Retraining failed: see Training
        </Text>
      )}
      <span>
        Extractor: {version}
        {isLabelled ? ", labelled" : isMultilingual && ", multilingual"}
      </span>
    </>
  );
}
