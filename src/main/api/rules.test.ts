import { expect, test } from "vitest";
import { finish } from "../../shared/contract/job.ts";
import { DEFAULT_LISTS } from "../../shared/rule-default-lists.ts";
import { readProject } from "../project/reader.ts";
import { explanationsOf, wordingsOf } from "./rules/at-work.ts";
import { requestFor } from "./rules/induce.ts";
import { founding, shown, TestCore } from "./test-core.ts";
import { stating, withRules } from "./test-rules.ts";
import { labelledSentenceOf } from "./training-sentences.ts";

const FOUNDED = "[X] founded [Y] => [Y] was founded by [X]";

test("only an approved rule suggests, with its provenance, and withdrawing it takes back what is still open", async () => {
  const { core, judge, preview } = await withRules(
    [founding("a"), founding("b"), founding("c", { status: "suggested" })],
    FOUNDED,
  );
  const counts = async () => (await core.sentences()).map(({ triplets }) => triplets.length);
  expect((await preview()).suggestions.count).toBe(2);
  expect(await counts()).toEqual([1, 1, 1]);

  await judge("approved");
  await core.reopen();
  const [source, inferred] = (await core.sentence()).triplets;
  expect(shown(await core.sentence())[1]).toBe("suggested Acme|was founded by|Ada");
  expect(inferred).toMatchObject({ origin: "rule", rule: { premise: "[X] founded [Y]", sources: [source!.id] } });

  await core.apply(2, { kind: "accept", triplet: (await core.sentence(2)).triplets[0]!.id });
  await core.import(founding("d"));
  expect(await counts()).toEqual([2, 2, 2, 2]);
  await core.apply(3, { kind: "reject", triplet: (await core.sentence(3)).triplets[0]!.id });
  await core.apply(0, { kind: "accept", triplet: inferred!.id });
  await judge("open");
  expect(await counts()).toEqual([2, 1, 1, 1]);
  await core.client.edits.undo();
  expect(await counts()).toEqual([2, 2, 2, 1]);

  const exported = await core.exported();
  expect(
    await (
      await TestCore.with(
        ...exported
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line)),
      )
    ).exported(),
  ).toBe(exported);
  expect(exported).toContain('"hypothesis":"[Y] was founded by [X]"');
});

test("a rule between labels follows a renaming, and its suggestion leaves the sentence complete for training", async () => {
  const document = stating("Ada set up Acme.", ["Ada||Acme", { label: "founder of" }]);
  const { core, ids, judge } = await withRules([document], "[X] is the founder of [Y] => [X] works for [Y]");
  await core.client.rules.change({ rules: ids, change: { hypothesisLabel: { label: "staff", swap: true } } });
  await judge("approved");
  await finish(core.client.schema.rename({ list: "labels", name: "founder of", to: "P112" }));
  expect(shown(await core.sentence())).toEqual(["accepted Ada||Acme P112", "suggested Acme||Ada staff"]);
  expect(labelledSentenceOf(await core.sentence()).complete).toBe(true);

  await using project = await readProject(core.folder);
  expect(explanationsOf(project.snapshot.state)).toEqual([
    { label: "P112", text: "[X] works for [Y]" },
    { label: "staff", text: "[Y] is the founder of [X]" },
  ]);
  expect(wordingsOf(project.snapshot.state, "P112")).toEqual(["[X] works for [Y]"]);
  const request = await requestFor(project.snapshot, "[X] is the founder of [Y]");
  expect(request).toMatchObject({ known: [{ entities: { X: "Ada", Y: "Acme" } }], decided: ["[X] works for [Y]"] });
  expect(request.ranking!["word works"]).toBeGreaterThan(0);
});

test("evidence tells support, contradiction and silence apart, and a phrase is mapped onto a label", async () => {
  const { core, preview } = await withRules(
    [
      stating("Ada founded Acme and owns it.", ["Ada|founded|Acme"], ["Acme||Ada", { label: "owned by" }]),
      stating("Bo founded Bolt.", ["Bo|founded|Bolt"]),
      stating("Bolt is not owned by Bo now.", ["Bolt|is not owned by|Bo "]),
      stating("Cy founded Dyno.", ["Cy|founded|Dyno"]),
    ],
    "[X] founded [Y] => [Y] is owned by [X]",
  );
  const [view] = await core.client.rules.list({ premise: "[X] founded [Y]" });
  expect(view!.evidence).toMatchObject({ pairs: 3, supported: 1, refuted: 1, unknown: 1 });
  const { pairs, mappings } = await preview();
  expect(pairs.refuted).toMatchObject([[{ text: "Bo founded Bolt." }, { text: "Bolt is not owned by Bo now." }]]);
  expect(mappings).toEqual([{ phrase: "founded", label: "owned by", swap: true, count: 2 }]);
});

test("a long premise joins a sentence's triplets, and one variable reads relation and tail together", async () => {
  const text = "Ada is a nurse and works for Acme, which is based in Oslo.";
  const { core, judge } = await withRules(
    [stating(text, ["Ada|is|a nurse"], ["Ada|works for|Acme"], ["Acme|is based in|Oslo"])],
    "[X] works for [Y] and [Y] is based in [Z] => [X] works in [Z]",
    "[X] is a nurse => [X] cares for patients",
    "[X] works for [Y] => [Y] does not work for [X]",
  );
  await judge("approved");
  expect(shown(await core.sentence()).slice(3)).toEqual([
    "suggested Ada|works in|Oslo",
    "suggested Ada|cares for patients|",
  ]);
});

test("edited lists flag a rule at once and can be undone, and a purge takes its instances", async () => {
  const { core } = await withRules([founding("a")], "[X] founded [Y] => [X] is a gnome");
  const view = async () => (await core.client.rules.list({ premise: "[X] founded [Y]" }))[0]!;
  await core.client.rules.setLists({ ...DEFAULT_LISTS, appearance: ["gnome"] });
  expect((await view()).flags).toMatchObject([{ flag: "adds-appearance" }]);
  await core.reopen();
  await core.client.edits.undo();
  expect((await view()).flags).toEqual([]);

  await finish(core.client.documents.purge({ document: (await core.sentence()).document }));
  expect((await view()).rule.instances).toEqual([]);
});
