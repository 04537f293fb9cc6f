import { create } from "zustand";
import type { SentenceView } from "../../shared/contract/views.ts";

export const PANELS = ["Document", "Why", "Entities", "Guidelines"] as const;
export type Panel = (typeof PANELS)[number];

/** Which panel shows beside the sentence. */
export const usePanel = create<Panel>(() => "Document");

export function showNextPanel(): void {
  usePanel.setState((panel) => PANELS[(PANELS.indexOf(panel) + 1) % PANELS.length]!, true);
}

export interface PanelProps {
  readonly sentence: SentenceView;
}
