import { expect, test } from "vitest";
import { blobInput } from "./input.ts";
import { readPairs } from "./pairs.ts";

async function read(record: unknown) {
  const input = blobInput("pairs.jsonl", new Blob([`\n${JSON.stringify(record)}\n`]));
  return (await Array.fromAsync(readPairs(input))).flat();
}

test("an end is given by its span in code points, or by words that occur once", async () => {
  const [pair] = await read({ text: "🙂 Ada met Adam.", head: "Ada", tail: { spans: [[10, 14]], type: "person" } });
  expect(pair).toMatchObject({ head: { span: [3, 6] }, tail: { span: [11, 15], type: "person" } });
});

test.each([
  [{ head: "Ada", tail: "Bob" }, 'line 2: head: "Ada" occurs more than once'],
  [{ head: "Bob", tail: "Eve" }, 'tail: "Eve" is no run of whole words'],
  [{ head: "Bob", tail: { spans: [[0, 99]] } }, "tail: its span ends at 99"],
  [{ head: "Bob", tail: { spans: [[0, 3]], text: "met" } }, 'its span holds "Ada", not "met"'],
  [{ head: "Bob", tail: "Bob" }, "head and tail are the same words"],
  [{ head: "Bob" }, "tail: expected its words"],
])("faulty pair %# is refused with its cause", async (ends, cause) => {
  await expect(read({ text: "Ada met Bob and Ada left.", ...ends })).rejects.toThrow(cause);
});
