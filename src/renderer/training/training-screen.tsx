import type { ReactNode } from "react";
import { CommandButton } from "../commands/command-button.tsx";
import { Page, Scroller } from "../parts/layout.tsx";
import { PageTabs } from "../parts/page-tabs.tsx";
import { AuditTab } from "./audit-tab.tsx";
import { useIsRetraining } from "./commands.ts";
import { CurveTab } from "./curve-tab.tsx";
import { MistakesTab } from "./mistakes-tab.tsx";
import { TABS, useReports } from "./reports.ts";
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
      <PageTabs tabs={TABS} current={tab} onChange={(next) => useReports.setState({ tab: next, cell: undefined })}>
        <Scroller label={`${tab} tab`}>
          <Content />
        </Scroller>
      </PageTabs>
    </Page>
  );
}
