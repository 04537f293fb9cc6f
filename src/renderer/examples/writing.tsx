import { Group, NumberInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { type ExampleOrder, MAX_WRITTEN } from "../../shared/contract/examples.ts";
import { client } from "../core/client.ts";
import { isRunning, runJob } from "../core/jobs.ts";
import { showHint, showOutcome } from "../core/notices.ts";
import { DialogForm } from "../parts/dialog.tsx";
import { counted } from "../../shared/wording.ts";
import { languageModel } from "./language-model.tsx";

export const WRITING = "Writing examples";

export type Amounts = Pick<ExampleOrder, "count" | "negatives">;
export const DEFAULT_AMOUNTS: Amounts = { count: 25, negatives: 5 };

/** Says whether it ran to its end. */
export async function write(order: Omit<ExampleOrder, "model">): Promise<boolean> {
  if (isRunning(WRITING)) {
    showHint("Examples are being written already. Wait for them, or stop that first.");
    return false;
  }
  const request = { ...order, model: languageModel("examples") };
  const written = await runJob(WRITING, (options) => client.examples.write(request, options));
  const [passed, wanted] = [written && written.stated + written.negatives, order.count + order.negatives];
  if (passed !== undefined && passed < wanted) {
    showOutcome(
      `Only ${passed} of ${counted(wanted, "example")} passed the checks`,
      "Press F to see why. A template for the label, such as “[X] works for [Y]”, usually helps.",
    );
  }
  return written !== undefined;
}

export function AmountFields(props: {
  readonly value: Amounts;
  onChange(this: void, value: Amounts): void;
}): ReactNode {
  const field = (name: keyof Amounts, label: string, description: string): ReactNode => (
    <NumberInput
      {...{ label, description }}
      data-autofocus={name === "count" || undefined}
      max={MAX_WRITTEN}
      clampBehavior="strict"
      allowNegative={false}
      allowDecimal={false}
      hideControls
      value={props.value[name]}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onChange={(value) => props.onChange({ ...props.value, [name]: Number(value) })}
    />
  );
  return (
    <Group grow align="start">
      {field("count", "Examples", "Sentences that state the label")}
      {field("negatives", "Hard negatives", "Denied, reversed or unrelated")}
    </Group>
  );
}

export function WritingForm({ label }: { readonly label: string }): ReactNode {
  const [amounts, setAmounts] = useState(DEFAULT_AMOUNTS);
  return (
    <DialogForm
      submitLabel="Write"
      disabled={amounts.count + amounts.negatives === 0}
      onSubmit={() => void write({ label, ...amounts })}
    >
      <AmountFields value={amounts} onChange={setAmounts} />
    </DialogForm>
  );
}
