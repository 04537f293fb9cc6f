import { Tabs } from "@mantine/core";
import type { ReactNode } from "react";
import { CommandButton } from "../commands/command-button.tsx";
import { Column, Page, Scroller } from "../parts/layout.tsx";
import { AuditTab } from "./audit-tab.tsx";
import { useIsRetraining } from "./commands.ts";
import { CurveTab } from "./curve-tab.tsx";
import { MistakesTab } from "./mistakes-tab.tsx";
import { TABS, useReports } from "./reports.ts";
import classes from "./training.module.css";
import { VersionsTab } from "./versions-tab.tsx";

const CONTENTS = {
  Versions: VersionsTab,
  "Learning curve": CurveTab,
  "Likely mistakes": MistakesTab,
  "Blind audit": AuditTab,
};

export function TrainingScreen(): ReactNode {
  const tab = useReports((reports) => reports.tab);
  const isRetraining = useIsRetraining();
  const Content = CONTENTS[tab];
  return (
    <Page
      title="Training"
      description="Retraining learns from your decisions and makes a version that you can go back to."
      actions={<CommandButton command="retrain-thoroughly" disabled={isRetraining} />}
    >
      <Column>
        <Tabs
          className={classes.tabs}
          value={String(TABS.indexOf(tab))}
          onChange={(index) => useReports.setState({ tab: TABS[Number(index)], cell: undefined })}
        >
          <Tabs.List px="sm">
            {TABS.map((name, index) => (
              <Tabs.Tab key={name} value={String(index)}>
                {name}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          <Tabs.Panel value={String(TABS.indexOf(tab))} className={classes.tabs}>
            <Scroller label={`${tab} tab`}>
              <Content />
            </Scroller>
          </Tabs.Panel>
        </Tabs>
      </Column>
    </Page>
  );
}
