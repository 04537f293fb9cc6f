// From a new label to its suggestions, as one guided action.
import { Checkbox, CloseButton, Stepper, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { create } from "zustand";
import { extractorInUse } from "../../shared/extractor-in-use.ts";
import type { Filter } from "../../shared/filter.ts";
import { isTemplate } from "../../shared/schema.ts";
import { counted } from "../../shared/wording.ts";
import { client } from "../core/client.ts";
import { isRunning, runJob } from "../core/jobs.ts";
import { showFailure, showHint, showOutcome } from "../core/notices.ts";
import { currentSchema, listenToProject, shown, useCore } from "../core/project.ts";
import { useFilter } from "../filter/filter.ts";
import { showScreen, useScreen } from "../frame/screen.ts";
import { TemplateField } from "../labels/definition-form.tsx";
import { DialogForm } from "../parts/dialog.tsx";
import { ButtonBar } from "../parts/layout.tsx";
import { renewSuggestions } from "../review/queue.ts";
import { configure, retrain } from "../training/commands.ts";
import { currentLabel, keptCount, listedExamples, showLabel, undecidedExamples } from "./examples.ts";
import { AmountFields, DEFAULT_AMOUNTS, write, WRITING } from "./writing.tsx";

const STEPS = ["Add the label", "Generate", "Curate", "Train", "Suggestions"] as const;

/** A larger project gets its suggestions as the user moves through it. */
const MAX_SUGGESTED_AT_ONCE = 1000;

const useGuide = create<{ readonly step?: (typeof STEPS)[number] }>(() => ({}));
const endGuide = (): void => useGuide.setState({ step: undefined });

listenToProject({ reset: endGuide });

async function showSuggestions(label: string): Promise<void> {
  const { summary } = useCore.getState();
  const filter: Filter = { label, status: ["suggested"] };
  const isSmall = summary!.counts.sentences <= MAX_SUGGESTED_AT_ONCE;
  if (isSmall && !(await runJob("Suggesting", (options) => client.suggestions.all({}, options)))) return;
  const total = isSmall ? (await client.sentences.list({ filter, offset: 0, limit: 1 })).total : 0;
  if (total > 0)
    showOutcome(`“${label}” is suggested in ${counted(total, "sentence")}`, "Correct them to teach it more.");
  else if (isSmall) showOutcome(`No open sentence has “${label}”`, "Import text that states it, or label a few cases.");
  // Whoever has gone on to other work is not pulled away from it.
  if (useScreen.getState() !== "examples") return;
  if (total > 0) useFilter.setState(filter, true);
  showScreen("review");
  renewSuggestions();
}

/** Keeps the label's undecided examples that passed, trains, and goes to the suggestions. */
export async function trainOnExamples(): Promise<void> {
  const [label, examples] = [currentLabel(), undecidedExamples().map(({ id }) => id)];
  if (isRunning(WRITING)) return showHint("Wait for the examples, or stop the writing first.");
  if (examples.length + keptCount(label) === 0) return showHint("Write or keep some examples first.");
  if (examples.length > 0) await shown(client.examples.change({ examples, change: { verdict: "kept" } }));
  if (extractorInUse(useCore.getState().summary!).kind === "open") await configure({ kind: "labelled" });
  try {
    useGuide.setState({ step: "Train" });
    if (!(await retrain(false))) return;
    useGuide.setState({ step: "Suggestions" });
    await showSuggestions(label!);
  } finally {
    endGuide();
  }
}

export function TeachingForm(): ReactNode {
  const [typed, setTyped] = useState("");
  const [template, setTemplate] = useState<string>();
  const [amounts, setAmounts] = useState(DEFAULT_AMOUNTS);
  const [curates, setCurates] = useState(true);
  const name = typed.trim();

  async function generate(): Promise<void> {
    useGuide.setState({ step: "Generate" });
    const isWritten = await write({ label: name, ...amounts });
    if (listedExamples(false).length === 0) return endGuide();
    if (useGuide.getState().step) useGuide.setState({ step: "Curate" });
    if (isWritten && !curates && currentLabel() === name) await trainOnExamples();
  }

  async function start(): Promise<void> {
    const known = currentSchema().labels.find((label) => label.name === name);
    if (!known || template) await shown(client.schema.put({ list: "labels", value: { ...known, name, template } }));
    showLabel(name);
    showScreen("examples");
    generate().catch(showFailure);
  }

  const isValid = name !== "" && amounts.count > 0 && (!template || isTemplate(template));
  return (
    <DialogForm submitLabel="Start" disabled={!isValid} onSubmit={start}>
      <TextInput
        label="Name"
        description="The language model writes examples of it, and the extractor trains on those."
        placeholder="employer"
        data-autofocus
        maxLength={200}
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
      />
      <TemplateField value={template} onChange={setTemplate} />
      <AmountFields value={amounts} onChange={setAmounts} />
      <Checkbox
        label="Let me curate the examples before training"
        checked={curates}
        onChange={(event) => setCurates(event.currentTarget.checked)}
      />
    </DialogForm>
  );
}

export function GuideSteps(): ReactNode {
  const { step } = useGuide();
  if (!step) return null;
  return (
    <ButtonBar>
      <Stepper active={STEPS.indexOf(step)} size="xs" iconSize={22} flex={1} aria-label="Steps">
        {STEPS.map((name) => (
          <Stepper.Step key={name} label={name} aria-current={name === step && "step"} />
        ))}
      </Stepper>
      <CloseButton aria-label="Hide the steps" onClick={endGuide} />
    </ButtonBar>
  );
}
