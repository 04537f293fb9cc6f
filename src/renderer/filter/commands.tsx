import { flushSync } from "react-dom";
import { showScreen, useScreen } from "../frame/screen.ts";
import { openDialog } from "../parts/dialog.tsx";
import { SEARCH_FIELD_ID } from "./filter-bar.tsx";
import { FilterForm } from "./filter-form.tsx";
import { setFilter } from "./filter.ts";

function showFilteredScreen(): void {
  if (useScreen.getState() !== "table") flushSync(() => showScreen("review"));
}

export const filterCommands = {
  search(): void {
    showFilteredScreen();
    const field = document.querySelector<HTMLInputElement>(`#${SEARCH_FIELD_ID}`);
    field?.focus();
    field?.select();
  },
  filter(): void {
    showFilteredScreen();
    openDialog({ title: "Filter", content: <FilterForm />, width: 680 });
  },
  "clear-filter": () => setFilter({}),
};
