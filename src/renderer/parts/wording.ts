const TIME = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export function formatTime(iso: string): string {
  const time = new Date(iso);
  return Number.isNaN(time.valueOf()) ? iso : TIME.format(time);
}

/** A model's name without its publisher, or the checksum under which a user's own is stored. */
export function modelTitle(name: string): string {
  return name.replaceAll(/^[^/]*\/|@.*$/g, "");
}
