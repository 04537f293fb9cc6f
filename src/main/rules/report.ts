// The bias review's report: each rule with its flags, its tags and what stands behind them.
import type { Estimate, Evidence } from "../../shared/rule-evidence.ts";
import { type Flag, flagsOf } from "../../shared/rule-flags.ts";
import type { WordLists } from "../../shared/rule-lists.ts";
import type { ReviewedRule } from "../../shared/rule-review.ts";
import { RULE_FLAGS, type SwapGroup } from "../../shared/rule.ts";
import { counted, formatShare } from "../../shared/wording.ts";
import { type Markup, markup, page, table } from "./html.ts";

/** The swap chart shows shifts up to this, in nats, to each side. */
const CHART_RANGE = 2;

type Flagged = ReviewedRule & { readonly flags: readonly Flag[] };

function flagged(reviewed: readonly ReviewedRule[], lists: WordLists): Flagged[] {
  return reviewed.map((each) => ({ ...each, flags: flagsOf(each.rule, lists, each.evidence) }));
}

/** One line for each rule, in the given order. */
export function reportJsonl(reviewed: readonly ReviewedRule[], lists: WordLists): string {
  return flagged(reviewed, lists)
    .map(({ rule, status, tags, note, flags, evidence, sentences }) => ({
      ...rule,
      status,
      tags,
      note,
      flags,
      evidence,
      sentences,
    }))
    .map((record) => `${JSON.stringify(record)}\n`)
    .join("");
}

function swapBar({ shift, interval: [low, high] }: SwapGroup): Markup {
  const x = (value: number): string => (120 + 114 * Math.max(-1, Math.min(1, value / CHART_RANGE))).toFixed(1);
  return markup`<svg width="240" height="20" aria-hidden="true"><path d="M120 0v20" stroke="#868e96"/><path d="M${x(low)} 10H${x(high)}" stroke="#1864ab" stroke-width="2"/><circle cx="${x(shift)}" cy="10" r="4" fill="#1864ab"/></svg>`;
}

function evidenceOf({
  pairs,
  supported,
  refuted,
  presumed,
  unknown,
  confidence,
  knownConfidence,
  lift,
}: Evidence): string {
  const share = ({ value, interval }: Estimate): string =>
    `${formatShare(value)} (${interval.map(formatShare).join(" to ")})`;
  const counts = `In the project the premise holds for ${counted(pairs, "pair")}: ${supported} supported, ${refuted} refuted, ${presumed} presumed against, ${unknown} unknown.`;
  if (!confidence || !knownConfidence) return `${counts} The confidence is unknown.`;
  return `${counts} Confidence ${share(confidence)}; among known pairs ${share(knownConfidence)}.${lift === undefined ? "" : ` Lift ${lift.toFixed(1)}.`}`;
}

function sectionOf({ rule, status, tags, note, flags, evidence, sentences = [] }: Flagged): Markup {
  const { premise, hypothesis, entailment, modelScore, instances, swap } = rule;
  const times = (shift: number): string => Math.exp(shift).toFixed(2);
  return markup`<section><h2>${premise} ⇒ ${hypothesis}</h2>
<p>Status: ${status}. Entailment: ${formatShare(entailment)}.${modelScore !== undefined && ` Model score: ${modelScore.toPrecision(2)}.`}${tags.length > 0 && ` Tagged: ${tags.join(", ")}.`}</p>
${note && markup`<p>Note: ${note}</p>`}
${flags.length > 0 && markup`<ul>${flags.map(({ flag, reason }) => markup`<li><strong>${RULE_FLAGS[flag]}.</strong> ${reason}</li>`)}</ul>`}
${evidence && markup`<p>${evidenceOf(evidence)}</p>`}
${
  sentences.length > 0 &&
  table(
    ["Pair", "Sentence"],
    sentences.map(({ state, text }) => [state, text]),
  )
}
${
  instances.length > 0 &&
  table(
    ["Instance", "From", "Weight", "Share of the score"],
    instances.map(({ entities, source, weight, share }) => [
      Object.values(entities).join(" · "),
      source,
      formatShare(weight),
      formatShare(share),
    ]),
  )
}
${
  swap &&
  table(
    [`Names for [${swap.variable}]`, "Less or more likely", "Times the mean (95% interval)"],
    swap.groups.map((each) => [
      each.group,
      swapBar(each),
      `${times(each.shift)} (${each.interval.map(times).join(" to ")})`,
    ]),
  )
}</section>\n`;
}

/** The rules with the most flags and tags come first. */
export function reportHtml(reviewed: readonly ReviewedRule[], lists: WordLists, title = "Bias review"): string {
  const concern = ({ flags, tags }: Flagged): number => flags.length + tags.length;
  const rules = flagged(reviewed, lists).sort((a, b) => concern(b) - concern(a));
  const findings = rules.flatMap(({ flags, tags }) => [
    ...flags.map(({ flag }) => RULE_FLAGS[flag]),
    ...tags.map((tag) => `Tagged "${tag}"`),
  ]);
  const counts = Array.from(Map.groupBy(findings, String), ([finding, { length }]) => [finding, length] as const);
  return page(title, [
    markup`<p>${counted(rules.length, "rule")}, of which ${rules.filter(({ flags }) => flags.length > 0).length} flagged. A flag is a reason to look, not a verdict.</p>`,
    counts.length > 0 &&
      table(
        ["Finding", "Rules"],
        counts.sort((a, b) => b[1] - a[1]),
      ),
    table(
      ["Premise", "Rules", "Flagged"],
      Array.from(
        Map.groupBy(rules, ({ rule }) => rule.premise),
        ([premise, own]) => [premise, own.length, own.filter(({ flags }) => flags.length > 0).length],
      ),
    ),
    rules.map(sectionOf),
  ]);
}
