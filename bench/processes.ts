// What processes use, as Linux reports it.
import { readdirSync, readFileSync } from "node:fs";

const TICKS_A_SECOND = 100;

/** A process can end at any moment, and then has nothing to report. */
function orNothing<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch {
    return [];
  }
}

function fields(pid: number, file: string): string[] {
  return orNothing(() => readFileSync(`/proc/${pid}/${file}`, "utf8").trim().split(/\s+/));
}

/** The process, then all that descend from it. */
export function familyOf(pid: number): number[] {
  const threads = orNothing(() => readdirSync(`/proc/${pid}/task`));
  const children = threads.flatMap((thread) => fields(pid, `task/${thread}/children`)).filter(Boolean);
  return [pid, ...children.flatMap((child) => familyOf(Number(child)))];
}

/** Resident memory, summed over the processes. */
export function megabytesOf(pids: readonly number[], when: "now" | "peak"): number {
  return pids.reduce((sum, pid) => {
    const status = fields(pid, "status");
    const at = status.indexOf(when === "now" ? "VmRSS:" : "VmHWM:");
    return at < 0 ? sum : sum + Number(status[at + 1]) * 1.024e-3;
  }, 0);
}

/** User and system time, summed over the processes: their `own`, or that of their children that have `ended`. */
export function processorSecondsOf(pids: readonly number[], whose: "own" | "ended" = "own"): number {
  const ticks = pids.flatMap((pid) => {
    const stat = fields(pid, "stat");
    // The name, in brackets, can hold spaces.
    const first = stat.findLastIndex((field) => field.endsWith(")")) + (whose === "own" ? 12 : 14);
    return stat.slice(first, first + 2);
  });
  return ticks.reduce((sum, each) => sum + Number(each), 0) / TICKS_A_SECOND;
}
