import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { ExportFormat } from "../../shared/formats.ts";
import type { Span } from "../../shared/span.ts";
import type { DocumentRecord } from "./jsonl-record.ts";
import { documentText } from "./plain-document.ts";
import { type Read, readFiles, writeFiles } from "./test-formats.ts";

const WORDS = [
  "Ada",
  "👩‍🔬",
  "e\u0301te\u0301",
  "你好",
  "שלום",
  "مرحبا",
  "𝒳y",
  '"a\\b"',
  "=1+1",
  "'=x",
  "semi;colon",
  "a,b",
  "<i>",
];
const GAPS = [" ", " ", "  ", "\r\n", "\n", "\t", "-", "\u00A0", "\u2028"];

/** One sentence, with triplets between runs of its words that do not overlap. */
const records = fc
  .record({
    words: fc.array(fc.tuple(fc.constantFrom(...WORDS), fc.constantFrom(...GAPS)), { minLength: 6, maxLength: 12 }),
    links: fc.uniqueArray(fc.tuple(fc.nat(2), fc.nat(1), fc.constantFrom("knows", "Works-for_2")), {
      minLength: 1,
      selector: String,
    }),
    isLong: fc.boolean(),
  })
  .map(({ words, links, isLong }) => {
    let text = "";
    const spans = words.map(([word, gap]): Span => {
      const start = Array.from(text).length;
      text += word + gap;
      return [start, start + Array.from(word).length];
    });
    text += "end";
    const mention = (index: number) => {
      const span: Span = [spans[2 * index]![0], spans[2 * index + Number(isLong)]![1]];
      return {
        spans: [span],
        text: Array.from(text)
          .slice(...span)
          .join(""),
        type: "THING",
      };
    };
    const triplets = links.map(([head, step, label]) => ({
      head: mention(head),
      tail: mention((head + 1 + step) % 3),
      label,
    }));
    return {
      id: "d",
      text,
      reviewed: true,
      sentences: [{ span: [0, Array.from(text).length] }],
      triplets,
    } satisfies DocumentRecord;
  });

const letters = (text: string) => text.replaceAll(/\s/g, "");

async function assertRoundTrip(format: ExportFormat, check: (record: DocumentRecord, back: Read) => Promise<void>) {
  await fc.assert(
    fc.property(records, async (record) => {
      const { "README.md": _card, ...files } = (await writeFiles(format, record)).files;
      const back = await readFiles(files);
      // Without offsets, two triplets with the same words are one.
      const problems = back.problems.filter((problem) => format !== "carb" || !problem.includes("kept once"));
      expect([back.formats, problems]).toEqual([[format === "huggingface" ? "jsonl" : format], []]);
      await check(record, back);
    }),
    { seed: 1, numRuns: 50 },
  );
}

/** Each triplet with the letters before its head and tail, which say where they are however the text is spaced. */
function placed({ documents }: Pick<Read, "documents">, keep: (text: string) => string) {
  return documents
    .flatMap((document) => {
      const text = documentText(document);
      return document.sentences.flatMap(({ triplets }) =>
        triplets.map(({ head, tail, label }) =>
          [label, ...[head, tail].map((end) => `${keep(text.slice(0, end.spans[0]![0]))}[${keep(end.text)}]`)].join(
            " ",
          ),
        ),
      );
    })
    .sort();
}

async function expected(record: DocumentRecord, keep: (text: string) => string) {
  return placed(await readFiles({ "a.jsonl": record }), keep);
}

const EXACT = ["jsonl", "huggingface", "csv", "label-studio", "doccano", "prodigy", "brat"] as const;
const RESPACED = ["fewrel", "tacred", "opennre", "spert", "docred", "relationprompt", "semeval"] as const;

test.each([...EXACT, ...RESPACED])("%s gives back text, offsets and direction in any script", async (format) => {
  const keep = EXACT.some((name) => name === format) ? (text: string) => text : letters;
  await assertRoundTrip(format, async (record, back) => {
    expect(back.documents.map((document) => keep(documentText(document)))).toEqual([keep(record.text)]);
    expect(placed(back, keep)).toEqual(await expected(record, keep));
    expect(back.documents[0]!.sentences.every(({ reviewed }) => reviewed)).toBe(true);
  });
});

test.each(RESPACED)("%s keeps the tokens that it was imported with", async (format) => {
  await assertRoundTrip(format, async (_, back) => {
    const again = await readFiles((await writeFiles(format, ...back.documents)).files);
    expect(placed(again, String)).toEqual(placed(back, String));
  });
});

test("carb gives back the words of each triplet", async () => {
  await assertRoundTrip("carb", async (record, back) => {
    const words = record.triplets!.map(({ head, label, tail }) => letters(`${head.text}|${label}|${tail.text}`));
    expect(new Set(back.triplets.map(letters))).toEqual(new Set(words));
  });
});
