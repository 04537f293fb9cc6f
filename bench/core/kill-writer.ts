// Edits a project until it is killed. It prints each operation before it starts, and "done" once it is acknowledged.
import { writeSync } from "node:fs";
import { dirname } from "node:path";
import { seededRandom } from "../../src/main/nn/random.ts";
import { finish } from "../../src/shared/contract/job.ts";
import { connect } from "./connect.ts";

export type Operation =
  | { readonly kind: "open" | "checkpoint" | "undo" | "redo" }
  | { readonly kind: "import"; readonly name: string; readonly sentences: number }
  | { readonly kind: "note"; readonly position: number; readonly note: string }
  | { readonly kind: "relabel"; readonly label: string };

const [folder = "", seed = ""] = process.argv.slice(2);
const random = seededRandom(Number(seed));
const client = connect(dirname(folder));

async function perform(operation: Operation): Promise<unknown> {
  switch (operation.kind) {
    case "open":
      return client.projects.open({ folder });
    case "checkpoint":
      await client.projects.close();
      return client.projects.open({ folder });
    case "undo":
    case "redo":
      return client.edits[operation.kind]();
    case "import": {
      const triplets = [{ head: { spans: [[0, 3]] }, tail: { spans: [[12, 16]] }, label: operation.name }];
      const lines = Array.from({ length: operation.sentences }, (_, index) => {
        return `${JSON.stringify({ id: `${operation.name}-${index}`, text: "Ada founded Acme.", triplets })}\n`;
      });
      return finish(client.documents.import({ sources: [{ kind: "file", file: new File(lines, "a.jsonl") }] }));
    }
    case "note": {
      const { items } = await client.sentences.list({ offset: operation.position, limit: 1 });
      return client.edits.apply({ sentence: items[0]!.key, action: { kind: "note", note: operation.note } });
    }
    case "relabel":
      return finish(
        client.triplets.bulk({ kind: "filter", filter: {}, action: { kind: "relabel", label: operation.label } }),
      );
  }
}

async function nextOperation(name: string): Promise<Operation> {
  const { sentences } = (await client.projects.current())!.counts;
  const draw = random();
  if (sentences === 0 || draw < 0.02) return { kind: "import", name, sentences: Math.ceil(random() * 1200) };
  if (draw < 0.03) return { kind: "relabel", label: name };
  if (draw < 0.07) return { kind: "checkpoint" };
  if (draw < 0.25) return { kind: draw < 0.18 ? "undo" : "redo" };
  return { kind: "note", position: Math.floor(random() * sentences), note: name };
}

for (let count = 0; ; count++) {
  const operation = count === 0 ? { kind: "open" as const } : await nextOperation(`${seed}.${count}`);
  writeSync(1, `${JSON.stringify(operation)}\n`);
  await perform(operation);
  writeSync(1, "done\n");
}
