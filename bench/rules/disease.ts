// Disease relation extraction with the classifier's head for explanations: none, people's, and induced rules.
// node bench/rules/disease.ts RULES_DIR [--dev] [--keep DIR] [--threads N]
import { inducerNamed } from "../../src/main/model-process/rule-work.ts";
import { seededRandom } from "../../src/main/nn/random.ts";
import { headLogits, type Readings, teachHead } from "../../src/main/rules/explanation-head.ts";
import { induce } from "../../src/main/rules/induce.ts";
import { meanInterval, meanOf } from "../../src/shared/interval.ts";
import { DEFAULT_LISTS as lists } from "../../src/shared/rule-default-lists.ts";
import type { Part } from "../labels/datasets.ts";
import { percent } from "../labels/zero-shot-scores.ts";
import { type Case, EXPLANATIONS, peoplesExplanations, readCases, readingsOf, TEMPLATE } from "./disease-data.ts";
import { kept } from "./kept.ts";
import { setUp } from "./set-up.ts";

const SEEDS = [0, 1, 2, 3, 4];

const { data, keep, values, extractors } = setUp({ dev: { type: "boolean" } });
const measured: Part = values.dev ? "dev" : "test";
const cases = { train: readCases(data, "train"), dev: readCases(data, "dev"), test: readCases(data, measured) };

/** The best rules as they come, with the training pairs as known instances. Nobody reviews them. */
async function inducedRules(): Promise<string[]> {
  await using inducer = await inducerNamed(undefined, extractors);
  await using entailment = await extractors.entailment();
  const pairs = cases.train
    .filter(({ holds }) => holds)
    .map(({ head, tail }) => ({ X: head.join(" "), Y: tail.join(" ") }));
  const known = Array.from(Map.groupBy(pairs, (pair) => JSON.stringify(pair)).values(), (all) => ({
    entities: all[0]!,
    count: all.length,
  }));
  const { rules } = await induce(inducer, entailment.resource, {
    premise: TEMPLATE,
    known,
    lists,
    count: EXPLANATIONS,
  });
  return rules.map(({ hypothesis }) => hypothesis);
}

/** F1 at each threshold that changes it, and the average precision. */
function curveOf(
  some: readonly Case[],
  logits: readonly number[],
): { points: { threshold: number; f1: number }[]; average: number } {
  const ranked = some
    .map(({ holds }, at) => ({ holds, threshold: logits[at]! }))
    .sort((a, b) => b.threshold - a.threshold);
  const total = some.filter(({ holds }) => holds).length;
  let [hits, average] = [0, 0];
  const points = ranked.map(({ holds, threshold }, at) => {
    if (holds) average += ++hits / (at + 1) / total;
    return { threshold, f1: (2 * hits) / (at + 1 + total) };
  });
  return { points, average };
}

const induced = await kept(keep, "induced", inducedRules);
console.log(`Induced: ${induced.join("; ")}`);
await using extractor = await extractors.openLabelled(extractors.labelledStarter);
const verifier = await extractor.verifier();
const read = async (templates: readonly string[]): Promise<Readings[][]> =>
  Array.fromAsync(Object.values(cases), (some) => readingsOf(verifier, some, templates, keep));
const withPeoples = await read([TEMPLATE, ...peoplesExplanations(data)]);
// A claim's reading depends on no other claim, so the template's serves every row.
const alone = withPeoples.map((part) => part.map((readings) => readings.slice(0, 1)));
const withInduced = (await read(induced)).map((part, index) =>
  part.map((readings, at) => [...alone[index]![at]!, ...readings]),
);

console.log(["explanations", `F1 on ${measured}`, "95% over seeds", "average precision"].join("\t"));
for (const [name, [train, dev, test]] of Object.entries({
  none: alone,
  "people's": withPeoples,
  induced: withInduced,
})) {
  const runs = await Array.fromAsync(SEEDS, async (seed) => {
    const lessons = cases.train.map(({ holds }, at) => ({ holds, readings: train![at]! }));
    const head = await teachHead(lessons, extractors.runtime, seededRandom(seed));
    const onDev = curveOf(cases.dev, await headLogits(head, dev!, extractors.runtime));
    const best = onDev.points.reduce((a, b) => (b.f1 > a.f1 ? b : a));
    const { points, average } = curveOf(cases.test, await headLogits(head, test!, extractors.runtime));
    return { average, f1: points.findLast(({ threshold }) => threshold >= best.threshold)?.f1 ?? 0 };
  });
  const f1s = runs.map(({ f1 }) => f1);
  console.log(
    [
      name,
      percent(meanOf(f1s)),
      meanInterval(f1s).map(percent).join(" to "),
      percent(meanOf(runs.map(({ average }) => average))),
    ].join("\t"),
  );
}
