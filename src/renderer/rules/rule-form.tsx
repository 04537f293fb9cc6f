import { Checkbox, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import type { RulePreview } from "../../shared/contract/rules.ts";
import { parseRule } from "../../shared/rule-clause.ts";
import type { Rule } from "../../shared/rule.ts";
import { client } from "../core/client.ts";
import { runJob } from "../core/jobs.ts";
import { useAnswer } from "../documents/use-answer.ts";
import { languageModel } from "../examples/language-model.tsx";
import { DialogForm } from "../parts/dialog.tsx";
import { Note, SectionTitle } from "../parts/layout.tsx";
import { RuleEffects } from "./rule-effects.tsx";
import { useRules } from "./rules.ts";

export const WEIGHING = "Weighing the rule";
const TYPING_MS = 200;

async function preview(rule: Rule, options: { signal: AbortSignal }): Promise<RulePreview | undefined> {
  return rule.premise && rule.hypothesis ? client.rules.preview(parseRule(rule), options) : undefined;
}

export function RuleForm({ initial, replaces }: { readonly initial: Rule; readonly replaces?: string }): ReactNode {
  const [rule, setRule] = useState<Rule>({ premise: initial.premise, hypothesis: initial.hypothesis });
  const [approve, setApprove] = useState(true);
  const answer = useAnswer(preview, useDebouncedValue(rule, TYPING_MS)[0]);

  async function write(parsed: Rule): Promise<void> {
    const request = { ...parsed, approve, replaces, model: languageModel("rules") };
    const result = await runJob(WEIGHING, (options) => client.rules.write(request, options));
    if (result) useRules.setState({ premise: result.rule.premise, cursor: result.rule.id });
  }

  const field = (side: keyof Rule, label: string, placeholder: string): ReactNode => (
    <TextInput
      {...{ label, placeholder }}
      data-autofocus={(side === "premise") === (initial.premise === "") || undefined}
      value={rule[side]}
      onChange={(event) => setRule({ ...rule, [side]: event.currentTarget.value })}
    />
  );
  return (
    <DialogForm
      submitLabel="Save"
      disabled={!rule.premise || !rule.hypothesis}
      onSubmit={() => void write(parseRule(rule))}
    >
      {field("premise", "Premise", "[X] is the founder of [Y]")}
      {field("hypothesis", "Hypothesis", "[Y] was founded by [X]")}
      <Checkbox label="Approve it" checked={approve} onChange={(event) => setApprove(event.currentTarget.checked)} />
      <output style={{ minHeight: 110 }}>
        <SectionTitle>If approved</SectionTitle>
        {answer.value ? (
          <RuleEffects preview={answer.value} />
        ) : (
          <Note>{answer.fault ?? "Write both sides over [X], [Y] and [Z]."}</Note>
        )}
      </output>
    </DialogForm>
  );
}
