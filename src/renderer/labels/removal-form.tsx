import { NativeSelect, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { SchemaList } from "../../shared/schema.ts";
import { counted } from "../../shared/wording.ts";
import { client } from "../core/client.ts";
import { runJob } from "../core/jobs.ts";
import { useProject } from "../core/project.ts";
import { useExamples } from "../examples/examples.ts";
import { DialogForm } from "../parts/dialog.tsx";
import { NOUNS } from "./definitions.ts";

interface RemovalFormProps {
  readonly list: SchemaList;
  readonly name: string;
  readonly uses: number;
}

/** Deletes a definition, or merges it into another. */
export function RemovalForm({ list, name, uses }: RemovalFormProps): ReactNode {
  const definitions = useProject(({ schema }) => schema[list]);
  const others = definitions.map((definition) => definition.name).filter((other) => other !== name);
  const examples = useExamples(({ all }) => all.filter(({ label }) => list === "labels" && label === name).length);
  const [to, setTo] = useState("");
  const submit = (): void =>
    void (to
      ? runJob("Merge", (options) => client.schema.rename({ list, name, to }, options))
      : runJob("Delete", (options) => client.schema.remove({ list, name }, options)));
  return (
    <DialogForm submitLabel={to ? "Merge" : "Delete"} danger={!to} onSubmit={submit}>
      <Text size="sm">
        This {NOUNS[list]} is used {counted(uses, "time")}.{" "}
        {list === "labels" && uses > 0 && "Triplets that have no relation phrase besides are deleted with it. "}
        {examples > 0 && `Its ${counted(examples, "synthetic example")} will go with it.`}
      </Text>
      {others.length > 0 && (
        <NativeSelect
          label="Merge it into another instead"
          data={[{ value: "", label: "No, delete it" }, ...others]}
          value={to}
          onChange={(event) => setTo(event.currentTarget.value)}
        />
      )}
    </DialogForm>
  );
}
