import { List, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Citation, RulePreview } from "../../shared/contract/rules.ts";
import { counted } from "../../shared/wording.ts";
import { closeAndPerform } from "../parts/dialog.tsx";
import { ListButton, Note } from "../parts/layout.tsx";
import { StatusMark, TripletLine } from "../parts/triplet-line.tsx";
import { openSentence } from "../review/editor.ts";
import classes from "./rules.module.css";

/** Triplets that belong together. Each leads to its sentence. */
export function Citations({ citations }: { readonly citations: readonly Citation[] }): ReactNode {
  return (
    <div className={classes.citations}>
      {citations.map(({ sentence, text, triplet }, index) => (
        <ListButton key={index} onClick={() => closeAndPerform(() => openSentence({ sentence, triplet: triplet.id }))}>
          {triplet.status === "rejected" && <StatusMark status="rejected" />}
          <TripletLine triplet={triplet} />
          {text !== citations[index + 1]?.text && (
            <Text component="span" size="xs" c="dimmed" lineClamp={2}>
              {text}
            </Text>
          )}
        </ListButton>
      ))}
    </div>
  );
}

const SUGGESTIONS_SHOWN = 2;

/** What a rule does once it is approved. */
export function RuleEffects({ preview }: { readonly preview: RulePreview }): ReactNode {
  const { suggestions, mappings, explains, contradicted } = preview;
  const effects = [
    suggestions.count > 0 &&
      `Suggests ${suggestions.isAtLeast ? "at least " : ""}${counted(suggestions.count, "triplet")}`,
    ...mappings.map(
      ({ phrase, label, count }) => `Maps “${phrase}” onto “${label}”: M labels ${counted(count, "triplet")}`,
    ),
    contradicted > 0 && `Points out ${counted(contradicted, "pair")} whose triplets contradict it`,
    ...explains.map((label) => `Explains “${label}” to the extractor, and varies its examples`),
  ].filter((effect) => effect !== false);
  if (effects.length === 0)
    return <Note>Nothing yet. It acts on accepted triplets with its premise's label or phrase.</Note>;
  return (
    <>
      <List size="sm" aria-label="Effects">
        {effects.map((effect) => (
          <List.Item key={effect}>{effect}</List.Item>
        ))}
      </List>
      {suggestions.items.slice(0, SUGGESTIONS_SHOWN).map((item, index) => (
        <Citations key={index} citations={[item]} />
      ))}
    </>
  );
}
