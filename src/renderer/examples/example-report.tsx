import { Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FAULTS } from "../../shared/example.ts";
import type { Skew } from "../../shared/rule-groups.ts";
import { counted } from "../../shared/wording.ts";
import { queries } from "../core/client.ts";
import { type Bar, Bars } from "../parts/bars.tsx";
import { Note, Scroller, SectionTitle } from "../parts/layout.tsx";

const GROUPS_SHOWN = 6;

function part(name: string, count: number, of: number): Bar {
  return { name, share: of && count / of, figure: `${count} of ${of}` };
}

export function SkewBars({ skews }: { readonly skews: readonly Skew[] }): ReactNode {
  if (skews.length === 0) return <Note>None has a name or a word from the lists on the Rules screen.</Note>;
  return skews.map(({ dimension, described, groups }) => (
    <div key={dimension}>
      <Text size="xs" c="dimmed" mt="xs" mb={4}>
        By {dimension === "origin" ? "origin of the name" : dimension}, in {counted(described, "example")}
      </Text>
      <Bars
        label={dimension}
        bars={groups
          .slice(0, GROUPS_SHOWN)
          .map(({ group, count, share }) => ({ name: group, share, figure: `${count}` }))}
      />
    </div>
  ));
}

/** A label's yield, variety, reasons for dropping, and skew. */
export function ExampleReportPanel({ label }: { readonly label: string }): ReactNode {
  const { data } = useQuery(
    queries.examples.report.queryOptions({ input: { label }, placeholderData: keepPreviousData }),
  );
  if (!data) return null;
  const { written, passed, kept, dropped, reasons, usable, variety, skews } = data;
  const drops = [
    ...reasons.map(({ value, count }) => [FAULTS[value], count] as const),
    ["You dropped it", dropped] as const,
  ];
  return (
    <Scroller label="About these examples">
      <SectionTitle>Yield</SectionTitle>
      <Bars label="Yield" bars={[part("Passed the checks", passed, written), part("Kept", kept, written)]} />
      <SectionTitle>Variety</SectionTitle>
      <Bars
        label="Variety"
        bars={Object.entries(variety).map(([name, count]) => part(`Different ${name}`, count, usable))}
      />
      {(reasons.length > 0 || dropped > 0) && <SectionTitle>Reasons for dropping</SectionTitle>}
      <Bars
        label="Reasons for dropping"
        bars={drops.flatMap(([name, count]) => (count > 0 ? { name, share: count / written, figure: `${count}` } : []))}
      />
      <SectionTitle>People described</SectionTitle>
      <SkewBars skews={skews} />
    </Scroller>
  );
}
