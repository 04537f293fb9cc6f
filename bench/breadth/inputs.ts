// The files that features are timed on. Nothing in Tercet was tuned to the large ones.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readJson, readLines } from "../labels/datasets.ts";
import { readProperties } from "../labels/wikidata.ts";
import { lsoieSentences } from "../sentences.ts";

const SIZES = { document: 100, long: 10, lines: 20, labels: 100, reviewed: 50, rules: 100 } as const;
const SENTENCES_IN_A_LONG_ONE = 6;

const EMPLOYER = { name: "employer", template: "[X] works for [Y]" };
const SENTENCE = "Mary Lund founded Norvik Steel in Bergen.";

export type Size = "small" | "large";

/** One size of every input. All after `label` are paths. */
export interface Inputs {
  readonly size: Size;
  /** One of `labels`, to write examples and rules for. */
  readonly label: string;
  /** Unreviewed prose. */
  readonly document: string;
  /** A sentence a line. */
  readonly lines: string;
  /** The same, but the large ones have about 150 words each. */
  readonly longLines: string;
  readonly labels: string;
  /** Reviewed sentences, with labelled triplets and with open ones. */
  readonly reviewed: readonly string[];
  /** For `classify`. */
  readonly pairs: string;
  /** For `rules check`. */
  readonly rules: string;
}

/** `data` holds the folders `open-facts` and `relations`. */
export function writeInputs(data: string, folder: string): Record<Size, Inputs> {
  function fileOf(name: string, lines: readonly string[]): string {
    writeFileSync(join(folder, name), `${lines.join("\n")}\n`);
    return join(folder, name);
  }
  // LSOIE is tokenised, and users' text is not.
  const unused = lsoieSentences(join(data, "open-facts"), "wiki").map((text) => text.replaceAll(/ (?=[.,]|'s)/g, ""));
  const take = (count: number): string[] => unused.splice(0, count);
  const longSentence = (): string =>
    `${take(SENTENCES_IN_A_LONG_ONE)
      .map((text) => text.replace(/\.$/, ""))
      .join(", and ")}.`;
  const pairOf = (text: string): string => {
    const [first, last] = [text.indexOf(" "), text.lastIndexOf(" ") + 1];
    const length = (end: number): number => Array.from(text.slice(0, end)).length;
    return JSON.stringify({
      text,
      head: { spans: [[0, length(first)]] },
      tail: { spans: [[length(last), length(text.length)]] },
    });
  };
  const properties = [...readProperties(join(data, "relations")).values()].filter(({ template }) => template);
  const labels = [EMPLOYER, ...properties.filter(({ name }) => name !== EMPLOYER.name)].slice(0, SIZES.labels);
  const abstracts = readJson<unknown[]>(data, "relations", "scierc", "scierc_test.json");
  const facts = Map.groupBy(readLines(data, "open-facts", "lsoie", "sci.test.tsv"), (line) => line.split("\t")[0]);
  const [head, tail] = [{ spans: [[0, 9]] }, { spans: [[18, 30]] }];

  return {
    small: {
      size: "small",
      label: "founder of",
      document: fileOf("sentence.txt", ["Omar Haddad joined Calder Bank last year."]),
      lines: fileOf("line.txt", [SENTENCE]),
      longLines: join(folder, "line.txt"),
      labels: fileOf("label.txt", ["founder of\t[X] founded [Y]"]),
      reviewed: [
        fileOf("reviewed.jsonl", [
          JSON.stringify({
            text: SENTENCE,
            reviewed: true,
            triplets: [{ head, relation: { spans: [[10, 17]] }, tail, label: "founder of" }],
          }),
        ]),
      ],
      pairs: fileOf("pair.jsonl", [JSON.stringify({ text: SENTENCE, head, tail })]),
      rules: fileOf("rule.tsv", ["[X] founded [Y]\t[X] works for [Y]"]),
    },
    large: {
      size: "large",
      label: EMPLOYER.name,
      document: fileOf("document.txt", [take(SIZES.document).join(" ")]),
      lines: fileOf("lines.txt", take(SIZES.lines)),
      labels: fileOf(
        "labels.txt",
        labels.map(({ name, template }) => `${name}\t${template}`),
      ),
      reviewed: [
        fileOf("abstracts.json", [JSON.stringify(abstracts.slice(0, SIZES.reviewed))]),
        fileOf("facts.tsv", [...facts.values().take(SIZES.reviewed)].flat()),
      ],
      pairs: fileOf("pairs.jsonl", take(SIZES.lines).map(pairOf)),
      rules: fileOf(
        "rules.tsv",
        labels.slice(0, SIZES.rules).map(({ template }, index) => `${template}\t${labels.at(index - 1)!.template}`),
      ),
      longLines: fileOf("long.txt", Array.from({ length: SIZES.long }, longSentence)),
    },
  };
}
