// Tercet and Stanford OpenIE as commands that take a sentence a line.
import { execFileSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { type CarbTuple, IMPLIED_RELATION } from "../../src/main/formats/carb.ts";
import type { DocumentRecord } from "../../src/main/formats/jsonl-record.ts";
import { TERCET } from "../command.ts";
import { Filter } from "../filter.ts";
import type { Setting } from "./setting.ts";

export interface Command {
  readonly name: string;
  readonly launch: () => Filter;
  /** Reads its line of output for a sentence. */
  readonly tuplesOf: (answer: string, sentence: string) => CarbTuple[];
}

export function tercetCommand(options: readonly string[]): Command {
  return {
    name: ["Tercet", ...options].join(" "),
    launch: () => new Filter(...TERCET, "extract", "--lines", ...options),
    tuplesOf: (answer, sentence) =>
      (JSON.parse(answer) as DocumentRecord).triplets!.map(({ head, relation, tail, confidence }) => ({
        sentence,
        confidence: confidence!,
        relation: relation?.spans?.length ? relation.text! : IMPLIED_RELATION,
        arguments: tail.text ? [head.text!, tail.text] : [head.text!],
      })),
  };
}

/** With one thread, and with one for each core. It is compiled now, so that no launch pays for that. */
export function stanfordCommands({ peers, scratch, threads }: Setting): Command[] {
  const classPath = [scratch, join(peers, "stanford", "*")].join(delimiter);
  execFileSync("javac", ["-cp", classPath, "-d", scratch, join(import.meta.dirname, "OpenIe.java")]);
  return Array.from(new Set([1, threads]), (count) => ({
    name: `Stanford, ${count} thread${count > 1 ? "s" : ""}`,
    launch: () => new Filter("java", "-cp", classPath, "OpenIe", count),
    tuplesOf(answer, sentence) {
      const fields = answer.split("\t");
      return Array.from({ length: Math.floor(fields.length / 4) }, (_, index) => {
        const [confidence, relation, ...ends] = fields.slice(4 * index, 4 * index + 4);
        return { sentence, confidence: Number(confidence), relation: relation!, arguments: ends };
      });
    },
  }));
}
