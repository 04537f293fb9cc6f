import { familyOf, processorSecondsOf } from "../processes.ts";
import { printTable } from "../table.ts";
import type { Size } from "./inputs.ts";

/** Does the work, and records its time under the name, or that it failed. */
export type Stopwatch = (name: string, work: () => Promise<unknown>) => Promise<void>;

/** Of all the processes that this one has started, running or ended. */
function processorSeconds(): number {
  const family = familyOf(process.pid);
  return processorSecondsOf(family.slice(1)) + processorSecondsOf(family, "ended");
}

/** A table with a row for each feature, and a column for each size. */
export class Times {
  readonly #rows = new Map<string, Record<Size, string>>();

  stopwatch(size: Size): Stopwatch {
    return async (name, work) => {
      const [spent, started] = [processorSeconds(), performance.now()];
      const row = this.#rows.getOrInsert(name, { small: "", large: "" });
      row[size] = "failed";
      await work();
      row[size] = `${((performance.now() - started) / 1000).toFixed(1)} (${(processorSeconds() - spent).toFixed(1)})`;
      console.error(`${name}, ${size}: ${row[size]}`);
    };
  }

  print(title: string): void {
    printTable(
      `${title}: seconds, and in brackets the processor's`,
      Array.from(this.#rows, ([name, { small, large }]) => ({ Feature: name, Small: small, Large: large })),
    );
  }
}
