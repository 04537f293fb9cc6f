// Damages valid files at random. A parser may read one or refuse it, but never crashes or gives a span that is wrong.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { TercetError } from "../../shared/error.ts";
import { EXPORT_FORMATS, IMPORT_FORMATS, keysOf } from "../../shared/formats.ts";
import { clausesOf, parsePremise } from "../../shared/rule-clause.ts";
import { Sentence } from "../../shared/sentence.ts";
import { readSafetensors, toSafetensors } from "../models/safetensors.ts";
import { testFolder } from "../project/test-folder.ts";
import { readDefinitions } from "./label-files.ts";
import { readLabelList } from "./label-list.ts";
import { readPairs } from "./pairs.ts";
import { parseTermList } from "./term-list.ts";
import { type Files, inputOf, readFiles, writeFiles } from "./test-formats.ts";

const RUNS = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 120) };

const SCRAPS = [
  ...`" ' \\ , ; : { } [ ] < > </e1> <e2> [X] [Y] # * T1 R1 😀 é \\ud800 __proto__ constructor`.split(" "),
  ...`0 1 3 -1 1.5 99999 1e99 null true "" [] {} [[]] [0,0] "0"`.split(" "),
  ..."| |\t|\n|\r|\n\n".split("|"),
];

/** Replaces a few tokens, and sometimes cuts the end off. Whole tokens keep much JSON valid. */
function damaged(valid: string): fc.Arbitrary<string> {
  const tokens = valid.match(/"[^"\n]*"|\[\d+, ?\d+\]|\w+|[^]/gu)!;
  const values = tokens.flatMap((token, index) => (/\w/.test(token) ? index : []));
  const place = fc.oneof({ arbitrary: fc.constantFrom(...values), weight: 4 }, fc.nat(tokens.length - 1));
  const change = fc.tuple(place, fc.oneof(fc.constantFrom(...SCRAPS), fc.constantFrom(...tokens)));
  const end = fc.option(fc.nat(tokens.length), { freq: 8, nil: undefined });
  return fc.tuple(fc.array(change, { minLength: 1, maxLength: 3 }), end, fc.nat(9)).map(([changes, cut, draw]) => {
    const changed = changes.reduce((all, [index, scrap]) => all.with(index, scrap), tokens);
    return changed.slice(0, draw === 0 ? cut : undefined).join("");
  });
}

/** Gives nothing for input that is refused with a message for the user. */
async function unlessRefused<Result>(read: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof TercetError) return undefined;
    throw error;
  }
}

async function expectSound(files: Files) {
  for (const { sentences } of (await unlessRefused(() => readFiles(files)))?.documents ?? []) {
    const text = sentences.reduce((all, each) => all.padEnd(each.start) + each.text, "");
    const letters = (words: string) => words.replaceAll(/\s/g, "");
    for (const sentence of sentences) {
      expect(Sentence.safeParse(sentence).error).toBeUndefined();
      for (const { spans, text: words } of sentence.triplets.flatMap(({ head, tail }) => [head, tail])) {
        expect(spans.filter(([start, end]) => start >= end || end > text.length)).toEqual([]);
        expect(letters(words)).toContain(letters(text.slice(...(spans[0] ?? [0, 0]))));
      }
    }
  }
}

const RECORD = {
  id: "d1",
  text: "Zoë 😀 founded Acme. Bolt hired Ravi.",
  reviewed: true,
  triplets: [
    { head: { spans: [[0, 3]], type: "PER" }, relation: { spans: [[6, 13]] }, tail: { spans: [[14, 18]] }, label: "a" },
    { head: { spans: [[20, 24]] }, relation: { spans: [[25, 30]] }, tail: { spans: [[31, 35]] }, label: "b" },
  ],
} satisfies Parameters<typeof writeFiles>[1];

test.each(keysOf(EXPORT_FORMATS).filter((format) => format in IMPORT_FORMATS))("damaged %s", async (format) => {
  const { files } = await writeFiles(format, RECORD);
  const names = Object.keys(files).filter((name) => files[name] && !name.endsWith(".xml"));
  const valid = Object.fromEntries(names.map((name) => [name, files[name]]));
  expect((await readFiles(valid)).triplets).toHaveLength(2);
  const change = fc.oneof(...names.map((name) => damaged(files[name]!).map((text) => ({ [name]: text }))));
  await fc.assert(
    fc.property(change, (changed) => expectSound({ ...valid, ...changed })),
    RUNS,
  );
});

test.each([
  ["a.txt", "{'text': 'Ada\\x20met Bob', 'h': {'pos': (0, 3)}, 't': {'pos': (8, 11)}, 'relation': 'met'}\n"],
  ["a.html", "<html><title>T</title><nav>x</nav><p>Ada &amp; <b>Bob</b><br>met.</p><pre>a\n b</pre>"],
  ["a.md", "---\ntitle: T\n---\n# One\n\n> Ada *met* [Bob](b).\n\n- a\n- b\n"],
])("damaged %s", async (name, valid) => {
  expect((await readFiles({ [name]: valid })).documents).toHaveLength(1);
  await fc.assert(
    fc.property(damaged(valid), (text) => expectSound({ [name]: text })),
    RUNS,
  );
});

function readWeights(header: string) {
  const [path, json] = [join(folder, "weights"), Buffer.from(header)];
  const length = Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer);
  writeFileSync(path, Buffer.concat([length, json, Buffer.alloc(8)]));
  return readSafetensors(path);
}
let folder: string;
const WEIGHTS = toSafetensors(new Map([["w", { shape: [2], data: new Float32Array(2) }]]), { format: "f" });

test.each<[string, string, (text: string) => unknown]>([
  [
    "label list",
    "name,template\nemployer,[X] works for [Y]\nplace of birth\n",
    (text) => readLabelList(inputOf(["l", text])),
  ],
  [
    "brat configuration",
    "[entities]\nPerson\nFirm\n[relations]\nOwns Arg1:Person, Arg2:Firm\n[attributes]\nSure Arg:Person, Value:a|b\n",
    (text) => readDefinitions(inputOf(["annotation.conf", text])),
  ],
  ["term list", "term,type,id\naspirin,DRUG,Q1\n", parseTermList],
  [
    "pair",
    '{"text":"Bolt hired Ravi.","head":"Bolt","tail":{"spans":[[11,15]]}}\n',
    (text) => Array.fromAsync(readPairs(inputOf(["p", text]))),
  ],
  ["premise", "[X] owns [Y] and [Y] lies in [Z]", (text) => clausesOf(parsePremise(text))],
  ["safetensors header", WEIGHTS.subarray(8, -8).toString(), readWeights],
])("a damaged %s", async (_, valid, read) => {
  folder = testFolder();
  expect(await read(valid)).toBeTruthy();
  await fc.assert(
    fc.property(damaged(valid), async (text) => {
      await unlessRefused(() => read(text));
    }),
    RUNS,
  );
});
