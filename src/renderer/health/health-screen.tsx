import { Progress } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Evidence, Health } from "../../shared/contract/health.ts";
import type { Page as PageOf } from "../../shared/contract/views.ts";
import type { Filter } from "../../shared/filter.ts";
import { counted, formatNumber, formatShare } from "../../shared/wording.ts";
import { queries } from "../core/client.ts";
import { setFilter } from "../filter/filter.ts";
import { showScreen } from "../frame/screen.ts";
import { Awaited, Column, ListButton, Note, Page, Scroller, SectionTitle } from "../parts/layout.tsx";
import { SentenceLink } from "../parts/sentence-link.tsx";
import { NameTag } from "../parts/triplet-line.tsx";
import { Finding } from "./finding.tsx";

export function HealthScreen(): ReactNode {
  const health = useQuery(queries.health.queryOptions());
  return (
    <Page
      title="Health"
      description="What to look at before you train on the accepted triplets, or publish them. Each finding leads to its sentences."
    >
      <Awaited query={health}>
        {(data) => (
          <>
            <Column width={380}>
              <Balance {...data} />
            </Column>
            <Column>
              <Findings {...data} />
            </Column>
          </>
        )}
      </Awaited>
    </Page>
  );
}

function Balance({ triplets: total, labels, origins }: Health): ReactNode {
  return (
    <Scroller label="Labels and origins">
      <SectionTitle>Labels</SectionTitle>
      {total === 0 && <Note>No triplet has been accepted yet.</Note>}
      {labels.map(({ label, triplets }) => (
        <Share key={label ?? ""} triplets={triplets} total={total} filter={{ label }}>
          {label === null ? "No label" : <NameTag list="labels" name={label} />}
        </Share>
      ))}
      {total > 0 && <SectionTitle>Origins</SectionTitle>}
      {origins.map(({ origin, triplets }) => (
        <Share key={origin} triplets={triplets} total={total} filter={{ origin: [origin] }}>
          {origin}
        </Share>
      ))}
    </Scroller>
  );
}

interface ShareProps {
  readonly triplets: number;
  readonly total: number;
  readonly filter: Filter;
  readonly children: ReactNode;
}

function Share({ triplets, total, filter, children }: ShareProps): ReactNode {
  const share = triplets / (total || 1);
  const show = (): void => {
    setFilter({ ...filter, status: ["accepted"] });
    showScreen("table");
  };
  return (
    <div>
      <ListButton detail={triplets > 0 ? `${formatNumber(triplets)} · ${formatShare(share)}` : "unused"} onClick={show}>
        {children}
      </ListButton>
      <Progress mx={12} size="xs" value={100 * share} aria-hidden />
    </div>
  );
}

function Findings({ conflicts, duplicates }: Health): ReactNode {
  return (
    <Scroller label="Conflicts and duplicates">
      <SectionTitle>Pairs with conflicting labels: {formatNumber(conflicts.total)}</SectionTitle>
      {conflicts.total === 0 && <Note>No two sentences give the same pair different labels or directions.</Note>}
      {conflicts.items.map(({ ends, readings }, index) => (
        <Finding key={index} title={ends.join(" and ")} detail={counted(readings.length, "reading")}>
          {readings.map(({ statements, sentences }, place) => (
            <div key={place}>
              <b>{statements.join("; ")}</b>
              <Sentences {...sentences} />
            </div>
          ))}
        </Finding>
      ))}
      <Rest {...conflicts} />

      <SectionTitle>Repeated sentences: {formatNumber(duplicates.total)}</SectionTitle>
      {duplicates.total === 0 && <Note>No sentence occurs twice.</Note>}
      {duplicates.items.map(({ text, differ, sentences }, index) => (
        <Finding
          key={index}
          title={text}
          detail={counted(sentences.total, "time")}
          warning={differ && "annotated differently"}
        >
          <Sentences {...sentences} />
        </Finding>
      ))}
      <Rest {...duplicates} />
    </Scroller>
  );
}

function Sentences(evidence: Evidence): ReactNode {
  return (
    <>
      {evidence.items.map(({ key, number }) => (
        <SentenceLink key={key} sentence={key} detail={`Sentence ${formatNumber(number)}`} />
      ))}
      <Rest {...evidence} />
    </>
  );
}

function Rest({ total, items }: PageOf<unknown>): ReactNode {
  return total > items.length && <Note>…and {formatNumber(total - items.length)} more.</Note>;
}
