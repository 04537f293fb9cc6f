import { Checkbox, NumberInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { ExampleChange, StoredExample } from "../../shared/curation.ts";
import { EXAMPLE_KINDS, type ExampleKind } from "../../shared/example.ts";
import { counted } from "../../shared/wording.ts";
import { client } from "../core/client.ts";
import { showFailure, showHint } from "../core/notices.ts";
import { currentSchema, shown } from "../core/project.ts";
import { choose } from "../parts/chooser.tsx";
import { ask, DialogForm, openDialog } from "../parts/dialog.tsx";
import { currentExample, currentLabel, listedExamples, showLabel, undecidedExamples, useExamples } from "./examples.ts";
import { TeachingForm, trainOnExamples } from "./guide.tsx";
import { chooseLanguageModel } from "./language-model.tsx";
import { write, WritingForm } from "./writing.tsx";

export const KIND_TITLES: Readonly<Record<ExampleKind, string>> = {
  stated: "Meant to state the label",
  unrelated: "Hard negative: unrelated",
  denied: "Hard negative: denied",
  reversed: "Hard negative: reversed",
};

const MORE_LIKE_THIS = 5;

const idsOf = (examples: readonly StoredExample[]): string[] => examples.map(({ id }) => id);

async function change(examples: readonly StoredExample[], how: ExampleChange): Promise<void> {
  if (examples.length > 0) await shown(client.examples.change({ examples: idsOf(examples), change: how }));
}

function neighbour(step: 1 | -1): StoredExample | undefined {
  const listed = listedExamples();
  return listed[listed.indexOf(currentExample()!) + step];
}

function move(step: 1 | -1): void {
  useExamples.setState({ cursor: (neighbour(step) ?? currentExample()!).id });
}

async function decide(verdict: StoredExample["verdict"]): Promise<void> {
  const example = currentExample()!;
  if (example.verdict !== verdict) await change([example], { verdict });
  move(1);
}

function stepLabel(step: 1 | -1): void {
  const names = currentSchema().labels.map(({ name }) => name);
  showLabel(names.at((names.indexOf(currentLabel()!) + step) % names.length));
}

function KeepAboveForm(): ReactNode {
  const [percent, setPercent] = useState(90);
  const [dropsRest, setDropsRest] = useState(false);
  const undecided = undecidedExamples();
  const { above = [], below = [] } = Object.groupBy(undecided, ({ score }) =>
    Math.round(100 * score) >= percent ? "above" : "below",
  );
  async function apply(): Promise<void> {
    await change(above, { verdict: "kept" });
    if (dropsRest) await change(below, { verdict: "dropped" });
  }
  return (
    <DialogForm submitLabel={`Keep ${counted(above.length, "example")}`} onSubmit={apply}>
      <NumberInput
        label="Lowest score, in percent"
        description={`Among the ${counted(undecided.length, "undecided example")} that passed the checks`}
        data-autofocus
        min={0}
        max={100}
        hideControls
        value={percent}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onChange={(value) => setPercent(Number(value))}
      />
      <Checkbox
        label={`Drop the other ${below.length}`}
        checked={dropsRest}
        onChange={(event) => setDropsRest(event.currentTarget.checked)}
      />
    </DialogForm>
  );
}

const teachLabel = (): void => openDialog({ title: "Teach a new label", content: <TeachingForm /> });

export const exampleCommands = {
  "keep-example": () => decide("kept"),
  "drop-example": () => decide("dropped"),
  "next-example": () => move(1),
  "previous-example": () => move(-1),
  "reword-example"(): void {
    const example = currentExample()!;
    ask({
      title: "Edit the example",
      label: "Text",
      description: "Head and tail follow their words. If you change those, select them again with V, then H or T.",
      initial: example.text,
      onAnswer: (text) => change([example], { text }),
    });
  },
  "example-kind"(): void {
    const example = currentExample()!;
    choose({
      title: "This sentence",
      choices: EXAMPLE_KINDS.map((kind) => ({ name: KIND_TITLES[kind], onChoose: () => change([example], { kind }) })),
    });
  },
  "more-like-this"(): void {
    const { id, label, kind } = currentExample()!;
    if (kind !== "stated") return showHint("Choose an example that states the label. W writes more hard negatives.");
    void write({ label, like: id, count: MORE_LIKE_THIS, negatives: 0 });
  },
  async "remove-example"(): Promise<void> {
    const next = neighbour(1) ?? neighbour(-1);
    await shown(client.examples.remove({ examples: [currentExample()!.id] }));
    useExamples.setState({ cursor: next?.id });
  },

  "write-examples"(): void {
    const label = currentLabel();
    if (label === undefined) teachLabel();
    else openDialog({ title: `Write examples of “${label}”`, content: <WritingForm label={label} /> });
  },
  "keep-above": () =>
    undecidedExamples().length > 0
      ? openDialog({ title: "Keep all above a score", content: <KeepAboveForm /> })
      : showHint("No example is waiting for a decision."),
  "show-filtered": () => useExamples.setState({ showsFiltered: true }),
  "show-passed": () => useExamples.setState({ showsFiltered: false }),
  "remove-filtered"(): unknown {
    const examples = idsOf(listedExamples(true).filter(({ verdict }) => verdict !== "kept"));
    return examples.length > 0 && shown(client.examples.remove({ examples }));
  },
  "next-label": () => stepLabel(1),
  "previous-label": () => stepLabel(-1),
  "train-on-examples": () => void trainOnExamples().catch(showFailure),
  "teach-label": teachLabel,
  "choose-language-model": chooseLanguageModel,
};
