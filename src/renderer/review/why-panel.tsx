import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { SentenceView } from "../../shared/contract/views.ts";
import type { Decision } from "../../shared/decision.ts";
import { ruleText } from "../../shared/stored-rule.ts";
import type { Triplet } from "../../shared/triplet.ts";
import { formatShare } from "../../shared/wording.ts";
import { Scroller, SectionTitle } from "../parts/layout.tsx";
import { TripletLine, tripletText } from "../parts/triplet-line.tsx";
import { formatTime } from "../parts/wording.ts";
import { Clause } from "../rules/clause.tsx";
import { useFocus } from "./editor.ts";
import type { PanelProps } from "./panel.ts";
import classes from "./review.module.css";
import { SearchTree } from "./search-tree.tsx";
import { replacedBy } from "./sentence-contents.ts";

/** Where the focused triplet comes from, and what else the search considered. */
export function WhyPanel({ sentence }: PanelProps): ReactNode {
  const id = useFocus()?.triplet?.id;
  const triplet = sentence.triplets.find((saved) => saved.id === id);
  return (
    <Scroller label="History and search tree">
      {triplet && <History sentence={sentence} triplet={triplet} />}
      <SectionTitle>Search tree</SectionTitle>
      <SearchTree sentence={sentence} triplet={triplet} />
    </Scroller>
  );
}

const DONE: Readonly<Record<Decision["action"], string>> = {
  add: "Added",
  accept: "Accepted",
  reject: "Rejected",
  revise: "Words changed",
  swap: "Swapped",
  relabel: "Relabelled",
  "set-attribute": "Attribute set",
};

function sourceOf({ origin, extractor, confidence }: Triplet): string {
  const share = confidence !== undefined && formatShare(confidence);
  return [origin, extractor && `extractor ${extractor}`, share].filter(Boolean).join(" · ");
}

function History({ sentence, triplet }: { readonly sentence: SentenceView; readonly triplet: Triplet }): ReactNode {
  return (
    <>
      <SectionTitle>History</SectionTitle>
      <Text size="sm" mb={4}>
        Origin: {sourceOf(triplet)}
      </Text>
      {triplet.rule && (
        <Text size="sm" mb={4}>
          <Clause text={ruleText(triplet.rule)} />
          {sentence.triplets
            .filter(({ id }) => triplet.rule!.sources.includes(id))
            .map((source) => (
              <Text key={source.id} component="span" display="block" size="sm">
                From <TripletLine triplet={source} />
              </Text>
            ))}
        </Text>
      )}
      <ol className={classes.history} aria-label="History">
        {replacedBy(triplet, sentence).map((original) => (
          <li key={original.id}>
            Suggested as {tripletText(original)}
            <small>{sourceOf(original)}</small>
          </li>
        ))}
        {triplet.history?.map(({ action, annotator, time, bulk, blind, before = {} }, index) => (
          <li key={index}>
            {DONE[action]} by {annotator}
            {bulk && ", in bulk"}
            {blind && ", blind"}
            {Object.entries(before).map(([part, text]) => (
              <small key={part}>
                {text ? (
                  <>
                    The {part} was “<bdi>{text}</bdi>”
                  </>
                ) : (
                  `It had no ${part}`
                )}
              </small>
            ))}
            <small>{formatTime(time)}</small>
          </li>
        ))}
      </ol>
    </>
  );
}
