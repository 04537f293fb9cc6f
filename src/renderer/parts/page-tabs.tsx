import { Tabs } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./parts.module.css";

interface PageTabsProps<Tab> {
  readonly tabs: readonly Tab[];
  readonly current: Tab;
  readonly onChange: (tab: Tab) => void;
  /** The current tab's columns. */
  readonly children: ReactNode;
}

export function PageTabs<Tab extends string>({ tabs, current, onChange, children }: PageTabsProps<Tab>): ReactNode {
  const value = String(tabs.indexOf(current));
  return (
    <Tabs className={classes.column} value={value} onChange={(index) => onChange(tabs[Number(index)]!)}>
      <Tabs.List px="sm">
        {tabs.map((name, index) => (
          <Tabs.Tab key={name} value={String(index)}>
            {name}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel value={value} className={classes.pageBody}>
        {children}
      </Tabs.Panel>
    </Tabs>
  );
}
