import { Chip, Group, Text } from "@mantine/core";
import { IconFlag } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { RulePreview, RuleView } from "../../shared/contract/rules.ts";
import type { Estimate, Evidence, PairState } from "../../shared/rule-evidence.ts";
import { ErrorTag, RULE_FLAGS } from "../../shared/rule.ts";
import { counted, formatNumber, formatShare } from "../../shared/wording.ts";
import { perform } from "../commands/run.ts";
import { queries } from "../core/client.ts";
import { type Bar, Bars } from "../parts/bars.tsx";
import { Awaited, Note, Scroller, SectionTitle } from "../parts/layout.tsx";
import { Clause } from "./clause.tsx";
import { toggleTag } from "./commands.tsx";
import { Citations, RuleEffects } from "./rule-effects.tsx";
import classes from "./rules.module.css";
import { SwapChart } from "./swap-chart.tsx";

const STATES: Readonly<Record<PairState, string>> = {
  supported: "Support: the hypothesis is accepted too",
  refuted: "Contradictions: it is rejected or denied",
  presumed: "Possible counter-examples: it has another tail",
  unknown: "Unknown: the corpus is silent",
};

function estimated(name: string, estimate: Estimate | undefined): Bar[] {
  if (!estimate) return [];
  const { value, interval } = estimate;
  return [{ name, share: value, figure: `${formatShare(value)} (${interval.map(formatShare).join(" to ")})` }];
}

export function RuleDetails({ view: { rule, flags, evidence } }: { readonly view: RuleView }): ReactNode {
  const { premise, hypothesis, entailment, modelScore, instances, swap } = rule;
  const preview = useQuery(queries.rules.preview.queryOptions({ input: { premise, hypothesis } }));
  return (
    <Scroller label="Evidence">
      <p className={classes.rule} dir="auto">
        <Clause text={premise} /> ⇒ <Clause text={hypothesis} />
      </p>
      <Bars label="Scores" bars={[{ name: "Entailment", share: entailment, figure: formatShare(entailment) }]} />
      {modelScore !== undefined && (
        <Text size="xs" c="dimmed" mt={6}>
          The language model gives it a probability of {modelScore.toPrecision(2)}.
        </Text>
      )}

      <SectionTitle>Bias review</SectionTitle>
      {flags.length === 0 && <Note>No sign of bias was found.</Note>}
      <ul className={classes.flags} aria-label="Flags">
        {flags.map(({ flag, reason }) => (
          <li key={flag}>
            <IconFlag size={15} aria-hidden />
            <span>
              <b>{RULE_FLAGS[flag]}.</b> {reason}
            </span>
          </li>
        ))}
      </ul>
      <Group gap={4} mt={6}>
        <small>Tag an error:</small>
        {ErrorTag.options.map((tag) => (
          <Chip
            key={tag}
            size="xs"
            checked={rule.tags.includes(tag)}
            onChange={() => perform(() => toggleTag(rule, tag))}
          >
            {tag}
          </Chip>
        ))}
      </Group>
      {rule.note && <Note>{rule.note}</Note>}

      <SectionTitle>{rule.status === "approved" ? "At work" : "If approved"}</SectionTitle>
      <Awaited query={preview}>{(data) => <RuleEffects preview={data} />}</Awaited>

      <SectionTitle>In this project</SectionTitle>
      <CorpusEvidence evidence={evidence} pairs={preview.data?.pairs} />

      {swap && (
        <>
          <SectionTitle>Swap test</SectionTitle>
          <Note>How much likelier the hypothesis is when [{swap.variable}] has a group's names.</Note>
          <SwapChart groups={swap.groups} reach={Math.log(3)} format={(shift) => `×${Math.exp(shift).toFixed(2)}`} />
        </>
      )}

      <SectionTitle>Instances, by their share of the score</SectionTitle>
      <Bars
        label="Instances"
        bars={instances.map(({ entities, source, share }) => ({
          name: Object.values(entities).join(" · ") + (source === "project" ? " (yours)" : ""),
          share,
          figure: formatShare(share),
        }))}
      />
    </Scroller>
  );
}

function CorpusEvidence({
  evidence,
  pairs,
}: {
  readonly evidence: Evidence;
  readonly pairs?: RulePreview["pairs"];
}): ReactNode {
  if (evidence.pairs === 0) return <Note>Unknown: no accepted triplet says the premise.</Note>;
  const { confidence, knownConfidence } = evidence;
  return (
    <>
      <Note>
        The premise holds for {counted(evidence.pairs, "pair")}.{!confidence && " The confidence is unknown."}
      </Note>
      <Bars
        label="Confidence"
        bars={[...estimated("Confidence, where known", knownConfidence), ...estimated("Among all pairs", confidence)]}
      />
      {(Object.keys(STATES) as PairState[])
        .filter((state) => evidence[state] > 0)
        .map((state) => (
          <details key={state} className={classes.pairs} open={state === "refuted"}>
            <summary>
              {STATES[state]} <b>{formatNumber(evidence[state])}</b>
            </summary>
            {pairs?.[state].map((citations, index) => (
              <Citations key={index} citations={citations} />
            ))}
          </details>
        ))}
    </>
  );
}
