import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { ImportFormat } from "../../shared/formats.ts";
import { blobInput } from "./input.ts";
import type { DocumentRecord } from "./jsonl-record.ts";
import { formatJsonl } from "./jsonl-writer.ts";
import { readDocuments } from "./read.ts";

async function read(name: string, content: string | Uint8Array<ArrayBuffer>, format?: ImportFormat) {
  return (await Array.fromAsync(readDocuments(blobInput(name, new Blob([content])), format))).flat();
}

const readRecord = async (record: unknown) => (await read("a.jsonl", JSON.stringify(record)))[0]!;
const rewritten = async (record: unknown) => JSON.parse(formatJsonl(await readRecord(record))) as DocumentRecord;

const text = "Ada founded Acme.";
const triplet = { head: { spans: [[0, 3]] }, relation: { spans: [[4, 11]] }, tail: { spans: [[12, 16]] } };

test("plain text stays as it is, but for a byte order mark", async () => {
  const [document] = await read("NOTES.TXT", "\uFEFF  Hi.\r\nAda founded Acme.\r\n\r\n");
  expect(JSON.parse(formatJsonl(document!))).toMatchObject({
    id: "NOTES.TXT",
    text: "  Hi.\r\nAda founded Acme.\r\n\r\n",
    sentences: [{ span: [2, 5] }, { span: [7, 24] }],
  });
});

test("each line is one sentence, wherever the chunks of the stream end", async () => {
  const bytes = Buffer.from("Zoë left. She ran.\r\n\r\n😀 last");
  const input = {
    name: "a",
    place: "a",
    size: 0,
    open: () => ReadableStream.from(Array.from(bytes, (byte) => Uint8Array.of(byte))),
  };
  const documents = (await Array.fromAsync(readDocuments(input, "lines"))).flat();
  expect(documents.map(({ header, sentences }) => [header.name, ...sentences.map((s) => s.text)])).toEqual([
    ["a:1", "Zoë left. She ran."],
    ["a:2"],
    ["a:3", "😀 last"],
  ]);
});

test.each(["a.JSONL", "a.txt", "stdin"])(
  "JSONL is recognised in %s, with a mark, CRLF and blank lines",
  async (name) => {
    const documents = await read(name, `\uFEFF\r\n{"text":"One."}\r\n\r\n{"text":"One."}`);
    expect(documents.map(({ sentences }) => sentences[0]!.text)).toEqual(["One.", "One."]);
    expect(documents[0]!.header.id).not.toBe(documents[1]!.header.id);
  },
);

test.each([
  ["a.txt", Uint8Array.of(72, 10, 99, 97, 102, 233, 10), "a.txt, line 2: this is not UTF-8"],
  ["a.txt", new Uint8Array(Buffer.from("\uFEFFHi", "utf16le")), "a.txt is binary or UTF-16"],
  ["a.RTF", "Hi", "does not read .rtf files"],
  ["a.json", '[{"text":"Hi"}, "Ho"]', "a.json: expected one list of objects"],
  ["a.json", '[{"text":"Hi"}, {"text":"Ho', "a.json: the JSON breaks off in or before record 2"],
  ["a.jsonl", '{"text":"Hi"}\n{"text":', "a.jsonl, line 2: expected one whole JSON object"],
  ["a.jsonl", `{"text":"Hi","x":${"[".repeat(99)}${"]".repeat(99)}}`, "nests more than 64 levels"],
])("%s is refused with its cause: %#", async (name, content, message) => {
  await expect(read(name, content)).rejects.toThrow(message);
});

test.each([
  [{ sentence: text, triplets: [] }, "line 1: text: expected string"],
  [{ text, triplets: [{ ...triplet, relation: undefined }] }, "triplets[0]: it needs a relation or a label"],
  [{ text, triplets: [{ ...triplet, tail: { spans: [[12, 18]] } }] }, "triplets[0].tail: [12, 18] lies beyond"],
  [{ text, triplets: [{ ...triplet, head: { spans: [[3, 0]] } }] }, "head.spans[0]: a span must end after it starts"],
  [{ text, triplets: [{ ...triplet, head: { text: "Ada", spans: [[1, 4]] } }] }, 'hold "da ", not "Ada"'],
  [{ text, triplets: [{ ...triplet, status: "gold" }] }, "triplets[0].status"],
  [{ text, mentions: [{ spans: [[0, 3]], entity: "e9" }] }, 'mentions[0]: the entity "e9" is not in'],
  [{ text, mentions: ["PER", "ORG"].map((type) => ({ spans: [[0, 3]], type })) }, '"ORG" here and "PER" before'],
  [{ text, sentences: [{ span: [0, 9] }, { span: [4, 17] }] }, "sentences[1]: it starts before"],
])("a faulty record is named: %#", async (record, message) => {
  await expect(readRecord(record)).rejects.toThrow(message);
});

test("offsets count code points", async () => {
  const record = {
    text: `👩‍🔬 ${text}`,
    triplets: [{ head: { spans: [[4, 7]] }, tail: { spans: [[16, 20]] }, label: "x" }],
  };
  const [stored] = (await readRecord(record)).sentences[0]!.triplets;
  expect(stored).toMatchObject({ head: { text: "Ada", spans: [[6, 9]] }, status: "accepted", origin: "import" });
  expect((await rewritten(record)).triplets![0]!.tail).toEqual({ text: "Acme", spans: [[16, 20]] });
});

test("nulls are left out, and unknown fields are kept as metadata", async () => {
  const record = {
    id: 7,
    text,
    year: 1999,
    metadata: { by: "x" },
    reviewed: null,
    triplets: [{ ...triplet, label: null }],
  };
  expect(await rewritten(record)).toMatchObject({ id: "7", metadata: { year: 1999, by: "x" }, reviewed: false });
});

test("a sentence never ends inside an imported span", async () => {
  const { sentences } = await readRecord({
    text: "Ada sang Stop. Go on stage. Bob left.",
    mentions: [{ spans: [[9, 17]] }],
  });
  expect(sentences.map((sentence) => sentence.text)).toEqual(["Ada sang Stop. Go on stage.", "Bob left."]);
});

test("every field survives", async () => {
  const signature = { annotator: "a", time: "2026-01-02T03:04:05.000Z" };
  const korea = {
    text: "North Korea",
    spans: [
      [1, 6],
      [17, 22],
    ],
    type: "LOC",
    entity: "e",
    status: "accepted",
    origin: "person",
  };
  const submitted = {
    id: "3",
    head: { text: "It", spans: [[28, 30]] },
    tail: { text: "", spans: [] },
    label: "l",
    status: "accepted",
    origin: "person",
  };
  const record = {
    id: "d",
    tokenised: true,
    pageStarts: [0, 28],
    text: " North and South Korea met. It left.\u2028",
    metadata: { tags: ["a", { b: null }] },
    reviewed: [[1, 27]],
    triplets: [
      {
        id: "1",
        head: korea,
        relation: { text: "is", spans: [] },
        tail: { text: "", spans: [] },
        status: "rejected",
        origin: "model",
        confidence: 0.25,
        extractor: "v2",
      },
      {
        id: "2",
        head: { text: "It", spans: [[28, 30]] },
        tail: korea,
        label: "l",
        status: "accepted",
        origin: "person",
        attributes: { negated: true },
        history: [{ ...signature, blind: true, action: "add" }],
      },
    ],
    mentions: [
      { text: "South", spans: [[11, 16]], attributes: { n: 2 }, status: "suggested", origin: "rule", signature },
    ],
    entities: [{ id: "e", name: "North Korea", aliases: ["DPRK"], externalId: "Q423" }],
    sentences: [
      { span: [1, 27], signature, note: "check" },
      { span: [28, 36], flagged: true, audit: true, submissions: [{ ...signature, triplets: [submitted] }] },
    ],
  };
  expect(await rewritten(record)).toEqual(record);
  expect(formatJsonl(await readRecord(record))).not.toContain("\u2028");
});

test("a list of records is cut at its objects, wherever the chunks end and whatever the strings hold", async () => {
  const texts = fc.array(
    fc.string({ unit: fc.constantFrom("a", "{", "}", "[", "]", '"', "\\", ",", "😀"), minLength: 1 }),
  );
  await fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 9 }), fc.nat(2), async (all, size, indent) => {
      const bytes = Buffer.from(
        JSON.stringify(
          all.map((text) => ({ text, nested: [{}] })),
          null,
          indent,
        ),
      );
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
        bytes.subarray(n * size, (n + 1) * size),
      );
      const pipe = ReadableStream.from(chunks);
      const documents = await Array.fromAsync(
        readDocuments({ name: "a.json", place: "a", size: 0, open: () => pipe }, undefined),
      );
      expect(documents.flat().map(({ sentences }) => sentences[0]!.text)).toEqual(all);
    }),
    { seed: 1 },
  );
});

test("text and spans survive any script", async () => {
  const word = fc.constantFrom("Ada", "👩‍🔬", "e\u0301", "你好。", "שלום", "𝒳.", "end.\r\n", '"\\');
  await fc.assert(
    fc.property(fc.array(word, { minLength: 1 }), fc.nat(), fc.nat(), async (words, a, b) => {
      const mention = (choice: number) => {
        const index = choice % words.length;
        const start = Array.from(words.slice(0, index).join("")).length + index;
        return { text: words[index]!, spans: [[start, start + Array.from(words[index]!).length]] };
      };
      const record = { text: words.join(" "), triplets: [{ head: mention(a), tail: mention(b), label: "l" }] };
      const once = await rewritten(record);
      expect(once).toMatchObject(record);
      expect(await rewritten(once)).toEqual(once);
    }),
    { seed: 1 },
  );
});
