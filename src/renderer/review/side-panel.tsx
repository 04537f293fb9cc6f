import { Tabs } from "@mantine/core";
import { memo, type ReactNode, useDeferredValue } from "react";
import { DocumentPanel } from "./document-panel.tsx";
import { EntityPanel } from "./entity-panel.tsx";
import { GuidelinesPanel } from "./guidelines-panel.tsx";
import { type Panel, PANELS, usePanel } from "./panel.ts";
import { currentSentence, useQueue } from "./queue.ts";
import classes from "./review.module.css";
import { WhyPanel } from "./why-panel.tsx";

export function SidePanel(): ReactNode {
  const panel = usePanel();
  return (
    <aside className={classes.side} aria-label="Side panel">
      <Tabs value={panel} onChange={(value) => usePanel.setState(value as Panel, true)}>
        <Tabs.List grow>
          {PANELS.map((name) => (
            <Tabs.Tab key={name} value={name} px={6} h={40} fz={12.5}>
              {name}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={panel}>
          <AtCursor panel={panel} />
        </Tabs.Panel>
      </Tabs>
    </aside>
  );
}

const CONTENTS = {
  Document: memo(DocumentPanel),
  Why: memo(WhyPanel),
  Entities: memo(EntityPanel),
  Guidelines: GuidelinesPanel,
};

function AtCursor({ panel }: { readonly panel: Panel }): ReactNode {
  // The sentence is painted first, and the panel follows.
  const sentence = useDeferredValue(useQueue(currentSentence));
  const Content = CONTENTS[panel];
  return sentence && <Content sentence={sentence} />;
}
