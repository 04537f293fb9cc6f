// What the Rules screen shows, and the rule that keys act on.
import { create } from "zustand";
import type { PremiseView, RuleView } from "../../shared/contract/rules.ts";
import { client, queries, queryClient } from "../core/client.ts";
import { showOutcome } from "../core/notices.ts";
import { listenToProject, useCore } from "../core/project.ts";
import { saveInBrowser } from "../parts/save-in-browser.ts";

export const RULE_TABS = ["Review", "Swap test", "Audit", "Word lists"] as const;

interface Rules {
  readonly tab: (typeof RULE_TABS)[number];
  readonly premise?: string;
  /** A rule's id. */
  readonly cursor?: string;
}

export const useRules = create<Rules>(() => ({ tab: "Review" }));

listenToProject({ reset: () => useRules.setState({ tab: "Review" }, true) });

export function premiseAmong(premises: readonly PremiseView[]): string | undefined {
  return (premises.find(({ premise }) => premise === useRules.getState().premise) ?? premises[0])?.premise;
}

export function viewAmong(views: readonly RuleView[]): RuleView | undefined {
  return views.find(({ rule }) => rule.id === useRules.getState().cursor) ?? views[0];
}

export function listedPremises(): Promise<PremiseView[]> {
  return queryClient.query(queries.rules.premises.queryOptions());
}

export async function listedRules(): Promise<RuleView[]> {
  const premise = premiseAmong(await listedPremises());
  return premise ? queryClient.query(queries.rules.list.queryOptions({ input: { premise } })) : [];
}

export async function saveReport(name: string, text: string): Promise<void> {
  if (!useCore.getState().settings!.hasDialogs) return saveInBrowser(new Blob([text]), name);
  const path = await client.dialogs.chooseSavePath({ defaultName: name });
  if (!path) return;
  await client.rules.save({ path, text });
  showOutcome("Exported", path);
}
