import { Alert, Autocomplete, Checkbox, Group, Loader, NativeSelect, Stack } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { type ReactNode, useMemo, useState } from "react";
import type { ExportOptions, ExportReport, NamedExport } from "../../shared/contract/documents.ts";
import { SplitOptions } from "../../shared/contract/documents.ts";
import type { Status } from "../../shared/decision.ts";
import { EXPORT_FORMATS, type ExportFormat, keysOf } from "../../shared/formats.ts";
import { formatNumber } from "../../shared/wording.ts";
import { client } from "../core/client.ts";
import { showFailure } from "../core/notices.ts";
import { useProject } from "../core/project.ts";
import { isEmptyFilter, useFilter } from "../filter/filter.ts";
import { DialogForm } from "../parts/dialog.tsx";
import classes from "./documents.module.css";
import { ExportPlan } from "./export-plan.tsx";
import { saveExport } from "./save-export.tsx";
import { DEFAULT_SPLIT, SplitFields } from "./split-fields.tsx";
import { useAnswer } from "./use-answer.ts";

const FORMATS = Array.from(
  Map.groupBy(keysOf(EXPORT_FORMATS), (format) => EXPORT_FORMATS[format].group),
  ([group, formats]) => ({ group, items: formats.map((value) => ({ value, label: EXPORT_FORMATS[value].title })) }),
);

const STATUSES: readonly Status[] = ["accepted", "suggested", "rejected"];
const LICENCES = ["cc-by-4.0", "cc-by-sa-4.0", "cc-by-nc-4.0", "cc0-1.0", "mit", "apache-2.0", "other"];
const TYPING_MS = 150;

interface Choices extends Omit<ExportOptions, "filter"> {
  readonly statuses: Status[];
  readonly onlyReviewed?: boolean;
  readonly usesFilter?: boolean;
}

function faultOf({ statuses, split }: ExportOptions): string | undefined {
  if (statuses?.length === 0) return "Choose at least one status.";
  return split && !SplitOptions.safeParse(split).success ? "Train needs a share, and so does dev or test." : undefined;
}

function plan(request: NamedExport, options: { signal: AbortSignal }): Promise<ExportReport> {
  const fault = faultOf(request);
  return fault ? Promise.reject(new Error(fault)) : client.documents.planExport(request, options);
}

export function ExportForm({ initial = "jsonl" }: { readonly initial?: ExportFormat }): ReactNode {
  const counts = useProject((summary) => summary.counts);
  const project = useProject((summary) => summary.name);
  const examples = useProject((summary) => summary.examples);
  const shown = useFilter();
  const [choices, setChoices] = useState<Choices>({ format: initial, statuses: ["accepted"] });
  const change = (changes: Partial<Choices>): void => setChoices({ ...choices, ...changes });
  const request = useMemo((): NamedExport => {
    const { onlyReviewed, usesFilter, ...options } = choices;
    const filter = { ...(usesFilter && shown), ...(onlyReviewed && { reviewed: true }) };
    const { extension } = EXPORT_FORMATS[options.format];
    return {
      ...options,
      filter,
      name: extension && !options.split ? project + extension : `${project}-${options.format}`,
    };
  }, [choices, shown, project]);
  const [settled] = useDebouncedValue(request, TYPING_MS);
  const answer = useAnswer(plan, settled);
  const isCurrent = answer.isCurrent && settled === request;

  return (
    <DialogForm
      submitLabel="Export"
      focusSubmit
      disabled={faultOf(request) !== undefined || (isCurrent && answer.fault !== undefined)}
      onSubmit={() => void saveExport(request, request.name).catch(showFailure)}
    >
      <div className={classes.columns}>
        <Stack gap="sm">
          <Group grow gap="xs">
            <NativeSelect
              label="Format"
              value={choices.format}
              data={FORMATS}
              onChange={({ currentTarget: { value } }) => change({ format: value as ExportFormat })}
            />
            {choices.format === "huggingface" && (
              <Autocomplete
                label="Licence"
                placeholder="unknown"
                data={LICENCES}
                value={choices.licence ?? ""}
                onChange={(licence) => change({ licence })}
              />
            )}
          </Group>
          <Checkbox.Group label="Triplets" value={choices.statuses} onChange={(statuses) => change({ statuses })}>
            <Group mt={4}>
              {STATUSES.map((status) => (
                <Checkbox key={status} value={status} label={`${formatNumber(counts.triplets[status])} ${status}`} />
              ))}
            </Group>
          </Checkbox.Group>
          <Checkbox
            label={`Only reviewed sentences (${formatNumber(counts.reviewed)} of ${formatNumber(counts.sentences)})`}
            checked={choices.onlyReviewed ?? false}
            onChange={({ currentTarget: { checked } }) => change({ onlyReviewed: checked })}
          />
          <Checkbox
            label="Only what the current filter shows"
            description={
              isEmptyFilter(shown)
                ? "Filter by label, origin, document or metadata in the queue or the table first."
                : undefined
            }
            disabled={isEmptyFilter(shown)}
            checked={choices.usesFilter ?? false}
            onChange={({ currentTarget: { checked } }) => change({ usesFilter: checked })}
          />
          {examples > 0 && (
            <Checkbox
              label={`Add the kept synthetic examples (${formatNumber(examples)}), marked as such`}
              checked={choices.examples ?? false}
              onChange={({ currentTarget: { checked } }) => change({ examples: checked })}
            />
          )}
          <Checkbox
            label="Split into train, dev and test"
            checked={choices.split !== undefined}
            onChange={({ currentTarget: { checked } }) => change({ split: checked ? DEFAULT_SPLIT : undefined })}
          />
          {choices.split && <SplitFields split={choices.split} onChange={(split) => change({ split })} />}
        </Stack>
        <section className={classes.plan} aria-label="What it holds" tabIndex={0}>
          {answer.fault && <Alert color="red">{answer.fault}</Alert>}
          <output aria-busy={!isCurrent} className={classes.outcome}>
            {answer.value && <ExportPlan plan={answer.value} dropsRepeats={settled.split?.dropRepeats} />}
            {!isCurrent && <Loader size="xs" aria-label="Working out what it holds" />}
          </output>
        </section>
      </div>
    </DialogForm>
  );
}
