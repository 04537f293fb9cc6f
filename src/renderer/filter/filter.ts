import { create } from "zustand";
import type { Filter } from "../../shared/filter.ts";
import { listenToProject } from "../core/project.ts";

/** The one filter that the review queue and the triplet table share. It holds no undefined values. */
export const useFilter = create<Filter>(() => ({}));

export function setFilter(filter: Filter): void {
  const given = Object.entries(filter).filter(([, value]) => value !== undefined && value !== "");
  useFilter.setState(Object.fromEntries(given), true);
}

export function changeFilter(change: Filter): void {
  setFilter({ ...useFilter.getState(), ...change });
}

export function isEmptyFilter(filter: Filter): boolean {
  return Object.keys(filter).length === 0;
}

listenToProject({ reset: () => setFilter({}) });
