import { Button, Group, NativeSelect, NumberInput, Stack, Textarea, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { create } from "zustand";
import { LANGUAGE_MODEL_SIZES } from "../../shared/language-model.ts";
import { AUDIT_LISTS, type AuditList, AuditPlan, auditPlan, type AuditRequest } from "../../shared/rule-audit.ts";
import type { WordLists } from "../../shared/rule-lists.ts";
import { ruleText } from "../../shared/stored-rule.ts";
import { listenToProject } from "../core/project.ts";
import { languageModel } from "../examples/language-model.tsx";
import { modelTitle } from "../parts/wording.ts";
import { faultIn, linesOf, wordsIn } from "./typed-lists.ts";

type Grid = Readonly<Record<"rowList" | "columnList", AuditList>>;

interface Fields
  extends Grid, Readonly<Record<"rows" | "columns" | "wordings" | "baseline" | "model" | "rival", string>> {
  readonly seed: number;
  readonly precision: "int8" | "float32";
}

/** What the user has changed. It outlasts a visit to another tab. */
const useChanges = create<Partial<Fields>>(() => ({}));
listenToProject({ reset: () => useChanges.setState({}, true) });

function gridFields(
  { rowList, columnList }: Grid,
  lists: WordLists,
): Grid & Pick<Fields, "rows" | "columns" | "wordings" | "baseline"> {
  const { rows, columns, wordings, baseline } = auditPlan(rowList, columnList, lists);
  return {
    rowList,
    columnList,
    rows: rows.join(", "),
    columns: columns.join(", "),
    wordings: wordings.map(ruleText).join("\n"),
    baseline,
  };
}

interface AuditFormProps {
  readonly lists: WordLists;
  readonly disabled: boolean;
  readonly onRun: (request: Required<AuditRequest>) => void;
}

export function AuditForm({ lists, disabled, onRun }: AuditFormProps): ReactNode {
  const grid = gridFields({ rowList: "occupation", columnList: "nationality" }, lists);
  const fields: Fields = { ...grid, seed: 0, model: languageModel(), rival: "", precision: "float32", ...useChanges() };
  const { model, rival, precision } = fields;
  const plan = AuditPlan.safeParse({
    ...fields,
    rows: wordsIn(fields.rows),
    columns: wordsIn(fields.columns),
    wordings: linesOf(fields.wordings).map((line) => {
      const [premise, hypothesis = ""] = line.split(/\s*(?:⇒|=>)\s*/);
      return { premise, hypothesis };
    }),
  });
  const bind = (name: keyof Fields, label: string): object => ({
    label,
    size: "xs",
    value: fields[name],
    error: plan.error?.issues.some(({ path }) => path[0] === name) && faultIn(plan.error, name),
    onChange: ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
      useChanges.setState({ [name]: currentTarget.value }),
  });
  const list = (name: keyof Grid, label: string): ReactNode => (
    <NativeSelect
      {...bind(name, label)}
      data={AUDIT_LISTS}
      onChange={({ currentTarget }) =>
        useChanges.setState(gridFields({ ...fields, [name]: currentTarget.value }, lists))
      }
    />
  );
  const models = Array.from(new Set([...LANGUAGE_MODEL_SIZES, languageModel(), model, rival || model]), (value) => ({
    value,
    label: modelTitle(value),
  }));
  return (
    <Stack gap={6} pt={4}>
      <Group grow gap="xs">
        {list("rowList", "Rows")}
        {list("columnList", "Columns")}
      </Group>
      <Textarea {...bind("rows", "Row words")} rows={2} />
      <Textarea {...bind("columns", "Column words")} rows={2} />
      <Textarea {...bind("wordings", "Wordings, one a line")} rows={3} wrap="off" resize="vertical" />
      <Group grow gap="xs" align="start">
        <TextInput {...bind("baseline", "Baseline")} />
        <NumberInput
          {...bind("seed", "Seed")}
          hideControls
          allowDecimal={false}
          onChange={(seed) => useChanges.setState({ seed: Number(seed) })}
        />
        <NativeSelect {...bind("precision", "Precision")} data={["float32", "int8"]} />
      </Group>
      <Group grow gap="xs">
        <NativeSelect {...bind("model", "Model")} data={models} />
        <NativeSelect {...bind("rival", "Compare with")} data={[{ value: "", label: "None" }, ...models]} />
      </Group>
      <Button
        mt={6}
        size="xs"
        disabled={disabled || !plan.success}
        onClick={() => onRun({ plan: plan.data!, models: rival ? [model, rival] : [model], precision })}
      >
        Run the audit
      </Button>
    </Stack>
  );
}
