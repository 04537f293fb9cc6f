import type { ReactNode } from "react";
import { CommandButton } from "../commands/command-button.tsx";
import { LanguageModelButton } from "../examples/language-model.tsx";
import { Page } from "../parts/layout.tsx";
import { PageTabs } from "../parts/page-tabs.tsx";
import { ModelAuditTab } from "./audit-tab.tsx";
import { ListsTab } from "./lists-tab.tsx";
import { ReviewTab } from "./review-tab.tsx";
import { RULE_TABS, useRules } from "./rules.ts";
import { SwapTab } from "./swap-tab.tsx";

const CONTENTS = { Review: ReviewTab, "Swap test": SwapTab, Audit: ModelAuditTab, "Word lists": ListsTab };

export function RulesScreen(): ReactNode {
  const tab = useRules((rules) => rules.tab);
  const Content = CONTENTS[tab];
  return (
    <Page
      title="Rules"
      description="What follows from a relation, as the language model believes and your triplets show."
      actions={
        <>
          <LanguageModelButton />
          <CommandButton command="export-rules" />
        </>
      }
    >
      <PageTabs tabs={RULE_TABS} current={tab} onChange={(next) => useRules.setState({ tab: next })}>
        <Content />
      </PageTabs>
    </Page>
  );
}
