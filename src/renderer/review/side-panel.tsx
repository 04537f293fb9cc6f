import { Tabs } from "@mantine/core";
import { memo, type ReactNode, useDeferredValue } from "react";
import { DocumentPanel } from "./document-panel.tsx";
import { useFocus } from "./editor.ts";
import { EntityPanel } from "./entity-panel.tsx";
import { GuidelinesPanel } from "./guidelines-panel.tsx";
import { type Panel, PANELS, usePanel } from "./panel.ts";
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
          {panel === "Guidelines" ? <GuidelinesPanel /> : <AtCursor panel={panel} />}
        </Tabs.Panel>
      </Tabs>
    </aside>
  );
}

const CONTENTS = { Document: memo(DocumentPanel), Why: memo(WhyPanel), Entities: memo(EntityPanel) };

function AtCursor({ panel }: { readonly panel: keyof typeof CONTENTS }): ReactNode {
  const focus = useFocus();
  // The sentence is painted first, and the panel follows.
  const sentence = useDeferredValue(focus?.sentence);
  const triplet = useDeferredValue(focus?.triplet);
  const Content = CONTENTS[panel];
  return sentence && <Content sentence={sentence} triplet={triplet} />;
}
