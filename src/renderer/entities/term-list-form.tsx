import { Text, Textarea } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { counted } from "../../shared/wording.ts";
import { client, queries } from "../core/client.ts";
import { DialogForm } from "../parts/dialog.tsx";
import { FileChoice } from "../parts/file-choice.tsx";

async function textOf(file: File): Promise<string> {
  const bytes = await file.bytes();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8 and try again.`, { cause });
  }
}

export function TermListForm(): ReactNode {
  const current = useQuery(queries.terms.list.queryOptions({ input: { offset: 0, limit: 5 } })).data;
  const [text, setText] = useState("");
  const [file, setFile] = useState<File | null>(null);
  const isClearing = !file && text.trim() === "";
  return (
    <DialogForm
      submitLabel={isClearing ? "Clear the list" : current?.total ? "Replace the list" : "Save"}
      disabled={isClearing && !current?.total}
      onSubmit={async () => client.terms.set({ text: file ? await textOf(file) : text })}
    >
      <Text size="sm">
        Terms suggest mentions, and the filter can keep only the sentences that have one.{" "}
        {current?.total
          ? `The list has ${counted(current.total, "term")}, such as ${current.items.map(({ term }) => term).join(", ")}.`
          : "The list is empty."}
      </Text>
      <Textarea
        label="Terms"
        description="One per line: term, type and id, separated by commas or tabs. Type and id are optional."
        placeholder="Port Selwick, PLACE, P17"
        rows={8}
        data-autofocus
        disabled={file !== null}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
      <FileChoice label="A file of terms" file={file} onChange={setFile} />
    </DialogForm>
  );
}
