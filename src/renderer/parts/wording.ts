export { counted, formatNumber, formatShare } from "../../shared/wording.ts";

const TIME = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export function formatTime(iso: string): string {
  const time = new Date(iso);
  return Number.isNaN(time.valueOf()) ? iso : TIME.format(time);
}

/** A user's model by its folder's name, out of the one with a checksum under which it is stored. */
export function modelTitle(name: string): string {
  return name.replaceAll(/^own\/|@.*$/g, "");
}
