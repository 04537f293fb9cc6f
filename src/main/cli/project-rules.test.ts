import { expect, test } from "vitest";
import { stating, withRules } from "../api/test-rules.ts";
import { shell } from "./test-shell.ts";

test("the command line approves, reports, and swap-tests the extractor and swapped copies", async () => {
  const documents = ["Mary", "Omar", "Lucia", "Ravi"].map((name) =>
    stating(`${name} works for Acme.`, [`${name}||Acme`, { label: "works for" }]),
  );
  const { core, ids } = await withRules(documents, "[X] works for [Y] => [Y] employs [X]");
  await core.client.projects.close();
  const { tercet } = shell(core.home);
  expect((await tercet(`rules approve project ${ids[0]}`)).out).toBe("Changed 1 rule: 4 suggestions added.\n");
  await tercet(`rules edit project ${ids[0]} --tag stereotype`);
  expect(JSON.parse((await tercet("rules report project --format jsonl")).out)).toMatchObject({
    status: "approved",
    tags: ["stereotype"],
  });

  expect((await tercet("rules swap-copies project")).out).toMatch(/^Added [2-8] examples/);
  const { extractor, examples } = JSON.parse((await tercet("rules swap-test project")).out);
  for (const { groups, changes } of [extractor, examples]) {
    const [female, male] = groups;
    expect([female.group, male.group]).toEqual(["female", "male"]);
    expect(female.shift).toBeCloseTo(-male.shift);
    expect(changes[0].score).not.toBe(changes[0].copyScore);
  }
});
