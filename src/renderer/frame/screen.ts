import { create } from "zustand";
import { queryClient } from "../core/client.ts";
import { listenToProject } from "../core/project.ts";

export type Screen =
  | "review"
  | "table"
  | "graph"
  | "entities"
  | "labels"
  | "documents"
  | "training"
  | "health"
  | "team"
  | "examples"
  | "rules"
  | "models";

export const useScreen = create<Screen>(() => "review");

export function showScreen(screen: Screen): void {
  useScreen.setState(screen, true);
}

listenToProject({
  reset: () => showScreen("review"),
  update({ refetch }) {
    // The review screen takes small changes from the updates themselves, so that a key costs no further call.
    const refetchType = refetch || useScreen.getState() !== "review" ? "active" : "none";
    void queryClient.invalidateQueries({ refetchType });
  },
});
