import { Button, Group, Modal, Stack, Textarea, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { create } from "zustand";
import { perform } from "../commands/run.ts";
import { showFailure } from "../core/notices.ts";
import { listenToProject } from "../core/project.ts";

interface Dialog {
  readonly title: string;
  readonly content: ReactNode;
  readonly width?: number;
}

const useDialog = create<{ readonly open?: Dialog; readonly count: number }>(() => ({ count: 0 }));

/** Shows a dialog in place of any other. */
export function openDialog(dialog: Dialog): void {
  useDialog.setState(({ count }) => ({ open: dialog, count: count + 1 }));
}

export function closeDialog(): void {
  useDialog.setState({ open: undefined });
}

// A dialog about one project must not act on another.
listenToProject({ reset: closeDialog });

export function isDialogOpen(): boolean {
  return useDialog.getState().open !== undefined;
}

export function DialogHost(): ReactNode {
  const { open, count } = useDialog();
  if (!open) return null;
  // Without a transition, the very next key already goes to the dialog.
  return (
    <Modal
      key={count}
      opened
      onClose={closeDialog}
      title={open.title}
      size={open.width ?? 520}
      yOffset="9vh"
      transitionProps={{ duration: 0 }}
      overlayProps={{ backgroundOpacity: 0.35 }}
      styles={{
        content: { border: "1px solid var(--mantine-color-default-border)" },
        title: { fontWeight: 650, overflowWrap: "anywhere" },
      }}
    >
      {open.content}
    </Modal>
  );
}

interface DialogFormProps {
  readonly submitLabel: string;
  /** The dialog closes once this has succeeded, so that a failure loses nothing that was typed. */
  readonly onSubmit: () => unknown;
  readonly disabled?: boolean;
  readonly danger?: boolean;
  /** Enter confirms at once: for a dialog without fields. */
  readonly focusSubmit?: boolean;
  readonly children: ReactNode;
}

export function DialogForm(props: DialogFormProps): ReactNode {
  const [isBusy, setBusy] = useState(false);
  async function submit(): Promise<void> {
    const { count } = useDialog.getState();
    setBusy(true);
    try {
      await props.onSubmit();
      if (useDialog.getState().count === count) closeDialog();
    } catch (error) {
      showFailure(error);
    }
    setBusy(false);
  }
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (!props.disabled && !isBusy) void submit();
      }}
    >
      <Stack gap="sm">
        {props.children}
        <Group justify="flex-end" gap="xs" mt="xs">
          <Button variant="default" onClick={closeDialog}>
            Cancel
          </Button>
          <Button
            type="submit"
            color={props.danger ? "red.9" : undefined}
            disabled={props.disabled}
            loading={isBusy}
            data-autofocus={props.focusSubmit || undefined}
          >
            {props.submitLabel}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

/** Closes the dialog and then does what was chosen in it, in turn with the keys. */
export function closeAndPerform(task: () => unknown): void {
  closeDialog();
  perform(task);
}

interface Question {
  readonly title: string;
  readonly label: string;
  readonly description?: string;
  readonly initial?: string;
  readonly submitLabel?: string;
  /** A field of several lines, which Ctrl+Enter submits. */
  readonly rows?: number;
  readonly allowEmpty?: boolean;
  readonly onAnswer: (text: string) => unknown;
}

/** Asks for a piece of text. */
export function ask(question: Question): void {
  openDialog({ title: question.title, content: <QuestionForm {...question} />, width: question.rows && 640 });
}

function QuestionForm({ label, description, initial = "", rows, ...question }: Question): ReactNode {
  const [text, setText] = useState(initial);
  const field = { label, description, value: text, autoFocus: true, "data-autofocus": true };
  return (
    <DialogForm
      submitLabel={question.submitLabel ?? "Save"}
      disabled={!question.allowEmpty && text.trim() === ""}
      onSubmit={() => question.onAnswer(text)}
    >
      {rows ? (
        <Textarea
          {...field}
          rows={rows}
          onChange={(event) => setText(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
          }}
        />
      ) : (
        <TextInput
          {...field}
          onChange={(event) => setText(event.currentTarget.value)}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
    </DialogForm>
  );
}
