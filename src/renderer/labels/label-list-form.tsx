import { Textarea } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { client } from "../core/client.ts";
import { shown } from "../core/project.ts";
import { DialogForm, openDialog } from "../parts/dialog.tsx";
import { FileChoice } from "../parts/file-choice.tsx";
import { renewSuggestions } from "../review/queue.ts";

export function askForLabels(): void {
  openDialog({ title: "Add labels", content: <LabelListForm />, width: 600 });
}

function LabelListForm(): ReactNode {
  const [text, setText] = useState("");
  const [file, setFile] = useState<File | null>(null);
  async function add(): Promise<void> {
    await shown(client.schema.addLabels({ file: file ?? new File([text], "The list") }));
    renewSuggestions();
  }
  return (
    <DialogForm submitLabel="Add" disabled={!file && text.trim() === ""} onSubmit={add}>
      <Textarea
        label="Labels, one per line"
        description="A name is enough. After a comma or a tab, a template says which end is the head [X] and which the tail [Y]. Ctrl+Enter adds them."
        placeholder={"place of birth\nemployer, [X] works for [Y]"}
        rows={8}
        autoFocus
        data-autofocus
        disabled={file !== null}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
        }}
      />
      <FileChoice label="A file of labels" file={file} onChange={setFile} />
    </DialogForm>
  );
}
