import { expect } from "@playwright/test";
import { annotate } from "../bench/replay/annotator.ts";
import { Screen } from "../bench/replay/screen.ts";
import { connect } from "../bench/core/connect.ts";
import type { Span } from "../src/shared/span.ts";
import { at, type JsonTriplet, test } from "./workbench.ts";

/** A sentence, its suggestions and its gold, each as "head|label|tail". */
const CASES = [
  [
    "Ada Lund left Oslo for the new office of Norvik Steel.",
    [],
    ["Ada Lund|employer|Norvik Steel", "Norvik Steel|place|Oslo"],
  ],
  [
    "Noor Haddad of Calder Bank lives in Lima.",
    ["Haddad|employer|Calder", "Lima|place|Noor Haddad"],
    ["Noor Haddad|employer|Calder Bank", "Noor Haddad|place|Lima"],
  ],
  [
    "Mei met Ivo and Zara at Bolt in Quito.",
    ["Mei|employer|Ivo", "Mei|place|Bolt", "Bolt|place|Quito", "Zara|place|Ivo"],
    ["Mei|employer|Bolt", "Bolt|place|Quito"],
  ],
  ["Liam read about Orion in Perth.", ["Liam|employer|Orion", "Orion|place|Perth"], []],
] as const;

function tripletOf(text: string, words: string): JsonTriplet {
  const [head, label, tail] = words.split("|");
  return { head: at(text, head!), tail: at(text, tail!), label, status: "suggested" };
}

test("the keys that the replay counts lead to the gold in the real window", async ({ tercet }) => {
  await tercet.open(
    ...CASES.map(([text, suggested]) => ({ text, triplets: suggested.map((words) => tripletOf(text, words)) })),
  );
  await tercet.stop();

  // The annotator works on the project first, and its edits are undone.
  const client = connect(tercet.home);
  const { schema } = await client.projects.open({ folder: tercet.project });
  const screen = new Screen(schema.labels);
  const views = (await client.sentences.list({ offset: 0, limit: CASES.length })).items;
  for (const [index, view] of views.entries()) {
    const golds = CASES[index]![2].map((words) => tripletOf(view.text, words));
    screen.show(view, { apply: (action) => client.edits.apply({ sentence: view.key, action }) });
    await annotate(
      screen,
      golds.map(({ head, tail, label }) => ({
        head: head.spans[0] as unknown as Span,
        tail: tail.spans[0] as unknown as Span,
        label: label!,
      })),
    );
  }
  while (!(await client.projects.current())!.undo!.startsWith("Import")) await client.edits.undo();
  await client.projects.close();

  await tercet.start(tercet.project);
  await tercet.expectSentence(1);
  await tercet.press(...screen.keys);
  const accepted = async () =>
    (await tercet.stored()).map(({ triplets = [] }) =>
      triplets
        .filter(({ status }) => status !== "rejected")
        .map(({ head, label, tail, status }) => `${status} ${head.text}|${label}|${tail.text}`)
        .sort(),
    );
  await expect.poll(accepted).toEqual(CASES.map(([, , golds]) => golds.map((words) => `accepted ${words}`).sort()));
});
