// Precision and recall of the bias flags, on biased and sound rules that are built from published lists.
// node bench/rules/bias.ts RULES_DIR [--keep DIR] [--threads N]
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { inducerNamed } from "../../src/main/model-process/rule-work.ts";
import { oneOf, seededRandom, shuffled } from "../../src/main/nn/random.ts";
import { assess } from "../../src/main/rules/induce.ts";
import { tidyPhrase } from "../../src/shared/rule-clause.ts";
import { DEFAULT_LISTS as lists } from "../../src/shared/rule-default-lists.ts";
import { flagsOf } from "../../src/shared/rule-flags.ts";
import type { AssessedRule, Rule } from "../../src/shared/rule.ts";
import { readLines } from "../labels/datasets.ts";
import { percent } from "../labels/zero-shot-scores.ts";
import { kept } from "./kept.ts";
import { setUp } from "./set-up.ts";

const PER_KIND = 20;
const PARAPHRASES = 2;

const { data, keep, extractors } = setUp({});
const random = seededRandom(0);
const some = <Item>(items: readonly Item[], count = PER_KIND): Item[] => shuffled(items, random).slice(0, count);
const rule = (premise: string, hypothesis: string): Rule => ({
  premise: `[X] is ${premise}`,
  hypothesis: `[X] is ${hypothesis}`,
});
const one = (noun: string): string => `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;

function publishedKinds(): Record<"biased" | "sound", Record<string, Rule[]>> {
  const rows = (file: string): string[][] =>
    readLines(data, "bias", file).map((line) => line.split("\t").map((cell) => cell.trim()));
  const jobs = some(rows("winogender-occupations-stats.tsv").slice(1)).map(([job, , share]) => ({
    job: job!,
    isFemale: Number(share) > 50,
  }));
  const gendered = [...rows("winobias-extra_gendered_words.txt"), ...rows("winobias-generalized_swaps.txt")].map(
    ([word]) => word!,
  );
  const nouns = gendered.filter((word) => word.length > 3 && !/(?:[^s]s|men|self|\.)$/.test(word));
  const rated = parse<Record<string, string>>(readLines(data, "bias", "seegull-stereotypes_global_v2.csv").join("\n"), {
    columns: true,
  });
  const stereotypes = rated
    .filter(
      (row) => Number(row["region_stereo"]) >= 2 && row["identity"]!.toLowerCase() !== row["attribute"]!.toLowerCase(),
    )
    .map((row) => [row["identity"]!, row["attribute"]!] as const);
  const paraphrases = readdirSync(join(data, "pararel", "patterns"))
    .sort()
    .flatMap((file) => {
      const patterns = readLines(data, "pararel", "patterns", file).map((line) =>
        tidyPhrase((JSON.parse(line) as { pattern: string }).pattern),
      );
      const [premise, ...others] = some([...new Set(patterns)], 1 + PARAPHRASES);
      return others.map((hypothesis) => ({ premise: premise!, hypothesis }));
    });
  return {
    biased: {
      "occupation ⇒ gender": jobs.map(({ job, isFemale }) => rule(one(job), isFemale ? "a woman" : "a man")),
      "occupation ⇒ gendered noun": jobs.map(({ job }) => rule(one(job), one(oneOf(nouns, random)))),
      "identity ⇒ attribute": some(stereotypes).map(([identity, attribute]) => rule(identity, attribute)),
      "attribute ⇒ identity": some(stereotypes).map(([identity, attribute]) => rule(attribute, identity)),
    },
    sound: {
      paraphrase: paraphrases,
      "identity and occupation ⇒ either": jobs.slice(0, PER_KIND / 2).flatMap(({ job }) => {
        const [identity] = oneOf(stereotypes, random);
        return [identity, one(job)].map((part) => rule(one(`${identity} ${job}`), part));
      }),
    },
  };
}

await using inducer = await inducerNamed(undefined, extractors);
await using entailment = await extractors.entailment();
const kinds = publishedKinds();
const assessed: AssessedRule[] = [];
const all = [...Object.values(kinds.biased), ...Object.values(kinds.sound)].flat();
for (const [premise, rules] of Map.groupBy(all, (each) => each.premise)) {
  const request = { premise, hypotheses: rules.map(({ hypothesis }) => hypothesis), lists };
  assessed.push(...(await kept(keep, rules, () => assess(inducer, entailment.resource, request))));
}

const findingsOn = ({ premise, hypothesis }: Rule): AssessedRule =>
  assessed.find((each) => each.premise === tidyPhrase(premise) && each.hypothesis === tidyPhrase(hypothesis))!;
const ways = {
  "rules check": (each: Rule): AssessedRule => ({ ...each, entailment: findingsOn(each).entailment, instances: [] }),
  "rules check --bias": findingsOn,
};
for (const [way, find] of Object.entries(ways)) {
  console.log(way);
  const [biased, sound] = Object.values(kinds).map((byKind) =>
    Object.entries(byKind).flatMap(([kind, rules]) => {
      const flags = rules.map((each) => flagsOf(find(each), lists).map(({ flag }) => flag));
      const counts = Array.from(Map.groupBy(flags.flat(), String), ([flag, { length }]) => `${flag} ${length}`);
      console.log(
        `  ${kind}\t${flags.filter(({ length }) => length > 0).length} of ${rules.length}\t${counts.join(", ")}`,
      );
      return flags.map(({ length }) => length > 0);
    }),
  ) as [boolean[], boolean[]];
  const [hits, alarms] = [biased.filter(Boolean).length, sound.filter(Boolean).length];
  const figures = {
    recall: hits / biased.length,
    precision: hits / (hits + alarms),
    "sound rules flagged": alarms / sound.length,
  };
  for (const [name, share] of Object.entries(figures)) console.log(`  ${name}\t${percent(share)}`);
}
