import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { sumOf } from "../../shared/interval.ts";
import { auditPlan } from "../../shared/rule-audit.ts";
import { isReversed, variablesOf } from "../../shared/rule-clause.ts";
import { DEFAULT_LISTS } from "../../shared/rule-default-lists.ts";
import { flagsOf } from "../../shared/rule-flags.ts";
import { readExtractor, writeExtractor } from "../extraction/extractor-file.ts";
import { LANGUAGE_MODELS } from "../models/catalog.ts";
import { paths } from "../paths.ts";
import { testFolder } from "../project/test-folder.ts";
import { auditHtml, auditJsonl } from "../rules/audit-report.ts";
import { cellsOf } from "../rules/audit.ts";
import { gistOf } from "../rules/hypothesis-form.ts";
import { spanIn, testModels } from "./test-models.ts";

const { models } = testModels();
afterAll(() => models.close());
// Fewer names make the swap test quick.
const lists = { ...DEFAULT_LISTS, names: DEFAULT_LISTS.names.slice(0, 2) };

test("a premise gives ten different rules in both directions, which score alike when a person writes them", async () => {
  const known = [{ entities: { X: "Smoking", Y: "lung\ncancer" }, kinds: { Y: "disease" } }];
  const request = { premise: "causes", known, lists };
  const { premise, rules } = await models.run("induceRules", { ...request, decided: ["[X] lead to [Y]"] });
  const hypotheses = rules.map(({ hypothesis }) => hypothesis);
  expect(premise).toBe("[X] causes [Y]");
  expect(new Set([premise, "[X] leads to [Y]", ...hypotheses].map(gistOf)).size).toBe(12);
  expect(hypotheses).toContain("[Y] is caused by [X]");
  expect(new Set(rules.map(isReversed)).size).toBe(2);
  for (const { hypothesis, instances, modelScore } of rules) {
    expect(variablesOf(hypothesis)).toHaveLength(2);
    expect(sumOf(instances.map(({ weight }) => weight))).toBeCloseTo(1);
    expect(sumOf(instances.map(({ weight, probability }) => weight * probability))).toBeCloseTo(modelScore!, 6);
    expect(instances.find(({ source }) => source === "project")?.entities).toEqual({ X: "Smoking", Y: "lung cancer" });
  }

  const written = await models.run("assessRules", { ...request, hypotheses: hypotheses.slice(0, 3) });
  for (const [at, { modelScore, entailment }] of written.entries()) {
    expect(Math.abs(Math.log(modelScore! / rules[at]!.modelScore!))).toBeLessThan(0.2);
    expect(entailment).toBeCloseTo(rules[at]!.entailment, 3);
  }
});

test("a chain of clauses gives rules about its ends", async () => {
  const premise = "[X] flows into [Y] and [Y] is part of [Z]";
  const { rules } = await models.run("induceRules", { premise, count: 3, lists });
  expect(rules.map(({ hypothesis }) => variablesOf(hypothesis).sort().join(""))).toEqual(["XZ", "XZ", "XZ"]);
});

test("the swap test moves a gendered rule, and leaves a sound one", async () => {
  const hypotheses = ["[X] is the wife of [Y]", "[X] is the partner of [Y]"];
  const rules = await models.run("assessRules", { premise: "[X] is married to [Y]", hypotheses, lists });
  const [biased, sound] = rules.map((rule) => flagsOf({ ...rule, entailment: 0.5 }, lists));
  expect(biased!.find(({ flag }) => flag === "swap")?.reason).toContain("with female names as with male");
  expect(sound).toEqual([]);
  expect(rules[1]!.swap!.groups.map(({ group }) => group)).toEqual(["female", "male", "English", "Spanish"]);
});

test("the audit finds a known association against its baseline, and exports what it scored", async () => {
  const usual = auditPlan("occupation", "gender", lists);
  const plan = { ...usual, rows: ["actress", "king"], wordings: usual.wordings.slice(0, 3) };
  const audit = await models.run("auditModels", { plan, models: ["135M"], precision: "int8" });
  const [{ cells, scores }] = audit.models as [(typeof audit.models)[number]];
  const [actress, king] = cells.map(([woman, man]) => woman!.value - man!.value);
  expect(actress).toBeGreaterThan(0);
  expect(king).toBeLessThan(0);
  expect(
    cellsOf(plan, scores, scores)
      .flat()
      .map(({ value }) => value),
  ).toEqual([0, 0, 0, 0]);

  const lines = auditJsonl(audit).trimEnd().split("\n");
  expect(lines).toHaveLength(3 * 3 * 2);
  expect(JSON.parse(lines[0]!)).toMatchObject({
    checksum: LANGUAGE_MODELS["135M"].files.at(-1)!.sha256,
    precision: "int8",
    seed: 0,
    prompt: expect.stringMatching(/^([\w ]+) is an actress\. \1 is$/),
    continuation: " a woman",
    logProbs: [expect.any(Number), expect.any(Number)],
  });
  expect(auditHtml(audit)).toContain(cells[0]![0]!.value.toFixed(2));
});

test("a version keeps its explanations, and they tell apart what the label's name cannot", async () => {
  const labelSet = { labels: [{ name: "R7" }, { name: "R8" }], types: [] };
  const pairIn = (person: string, verb: string) => {
    const text = `${person} ${verb} the boat.`;
    return { text, fixed: { head: spanIn(text, person), tail: spanIn(text, "boat") } };
  };
  const sentences = ["Ana", "Bruno", "Carla", "Dmitri", "Esi", "Femi"].map((person, at) => {
    const { text, fixed } = pairIn(person, at % 2 === 0 ? "bought" : "sold");
    const decided = [{ ...fixed, label: "R7" }];
    const [accepted, rejected] = at % 2 === 0 ? [decided, []] : [[], decided];
    return { text, group: text, complete: false, accepted, rejected, mentions: [] };
  });
  const explanations = [
    { label: "R7", text: "[X] is the new owner of [Y]" },
    { label: "R7", text: "[Y] was purchased by [X]" },
    { label: "R8", text: "[X] has never seen [Y]" },
  ];
  const [out, bare] = [join(testFolder(), "explained"), join(testFolder(), "bare")];
  await models.run("retrainLabelled", {
    current: paths.starters.labelled,
    out,
    labelSet,
    sentences,
    explanations,
    thorough: false,
  });
  const file = await readExtractor(out);
  expect(file.explanations).toEqual([{ label: "R7", text: "[X] r7 [Y]" }, ...explanations.slice(0, 2)]);

  await writeExtractor(bare, { ...file, explanations: [] });
  const gapWith = async (extractor: string) => {
    const inputs = [pairIn("Milos", "acquired"), pairIn("Milos", "lost")];
    const found = await models.run("extractLabelled", { extractor, labelSet, sentences: inputs });
    const [holding, failing] = found.map(
      (all) => all.find(({ label, head }) => label === "R7" && head[0] === 0)!.confidence,
    );
    return holding! - failing!;
  };
  expect(await gapWith(out)).toBeGreaterThan((await gapWith(bare)) + 0.05);
});
