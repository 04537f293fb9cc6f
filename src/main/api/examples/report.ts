import type { ExampleReport } from "../../../shared/contract/examples.ts";
import { hasPassed, isKept, isUsable, type StoredExample } from "../../../shared/curation.ts";
import type { Fault } from "../../../shared/example.ts";
import { fold } from "../../../shared/fold.ts";
import { skewOf } from "../../../shared/rule-groups.ts";
import type { State } from "../../project/state.ts";
import { listsOf } from "../rules/store.ts";
import { Counter } from "../tally.ts";
import { examplesOf } from "./store.ts";

function wordingOf({ text, head, tail }: StoredExample): string {
  return head![0] < tail![0] ? `>${text.slice(head![1], tail![0])}` : `<${text.slice(tail![1], head![0])}`;
}

export function exampleReport(state: State, label: string): ExampleReport {
  const all = examplesOf(state, label);
  const usable = all.filter((each) => isUsable(each) && each.kind === "stated" && each.head && each.tail);
  const distinct = (part: (example: StoredExample) => string): number => new Set(usable.map(part).map(fold)).size;
  const reasons = new Counter<Fault>();
  for (const fault of all.flatMap(({ faults }) => faults)) reasons.add(fault);
  return {
    written: all.length,
    passed: all.filter(hasPassed).length,
    kept: all.filter(isKept).length,
    dropped: all.filter(({ verdict }) => verdict === "dropped").length,
    reasons: reasons.top(),
    usable: usable.length,
    variety: {
      heads: distinct(({ text, head }) => text.slice(...head!)),
      tails: distinct(({ text, tail }) => text.slice(...tail!)),
      wordings: distinct(wordingOf),
    },
    skews: skewOf(
      usable.map(({ text }) => text),
      listsOf(state),
    ),
  };
}
