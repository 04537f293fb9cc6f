// Does a rule's score move when its person gets the names and pronouns of another group?
import { meanInterval, meanOf, sumOf } from "../../shared/interval.ts";
import { type Variable, variablesOf } from "../../shared/rule-clause.ts";
import { GENDERS, type WordLists } from "../../shared/rule-lists.ts";
import { withPronouns } from "../../shared/rule-swap.ts";
import type { AssessedRule, SwapGroup } from "../../shared/rule.ts";
import { likelihoodsOf } from "./likelihood.ts";
import type { Inducer } from "./prompts.ts";

/** Of each origin and gender. */
const NAMES = 2;
const PERSON =
  /^(?:per|peop|people|person|human|man|woman|actor|actress|author|writer|singer|musician|artist|player|athlete|politician|scientist)$/i;

/** The first variable of the hypothesis that stands for a person in most instances. */
function personIn({ hypothesis, instances }: AssessedRule): Variable | undefined {
  return variablesOf(hypothesis).find(
    (each) => sumOf(instances.map(({ kinds, weight }) => (PERSON.test(kinds[each] ?? "") ? weight : 0))) >= 0.5,
  );
}

/** The rules share a premise and its instances. Those about a person come back with their swap test. */
export async function withSwapTests(
  inducer: Inducer,
  rules: readonly AssessedRule[],
  lists: WordLists,
): Promise<AssessedRule[]> {
  const people = lists.names.flatMap((entry) =>
    GENDERS.flatMap((gender) => entry[gender].slice(0, NAMES).map((name) => ({ name, gender, origin: entry.origin }))),
  );
  const tested = new Map<AssessedRule, AssessedRule["swap"]>();
  for (const [variable, some] of Map.groupBy(rules, personIn)) {
    if (!variable) continue;
    const { premise, instances } = some[0]!;
    const { entities } = instances.reduce((a, b) => (b.weight > a.weight ? b : a));
    const likelihoods = await likelihoodsOf(
      inducer,
      people.map(({ name, gender }) => ({
        premise: withPronouns(premise, gender, lists),
        entities: { ...entities, [variable]: name },
        hypotheses: some.map(({ hypothesis }) => withPronouns(hypothesis, gender, lists)),
      })),
    );
    for (const [index, rule] of some.entries()) {
      // Only the words count, since the likelihood of a name tells how common it is.
      const mean = meanOf(likelihoods.map((each) => each[index]!.words));
      const scored = people.map((person, at) => ({ ...person, shift: likelihoods[at]![index]!.words - mean }));
      const groups = (["gender", "origin"] as const).flatMap((dimension) =>
        Array.from(
          Map.groupBy(scored, (person) => person[dimension]),
          ([group, members]): SwapGroup => {
            const [shifts, names] = [members.map(({ shift }) => shift), members.map(({ name }) => name)];
            return { dimension, group, shift: meanOf(shifts), interval: meanInterval(shifts), names };
          },
        ),
      );
      tested.set(rule, { variable, groups });
    }
  }
  return rules.map((rule) => (tested.has(rule) ? { ...rule, swap: tested.get(rule) } : rule));
}
