import { z } from "zod";
import type { AnnotatedDocument, Metadata } from "../../shared/document.ts";
import { messageOf } from "../../shared/error.ts";
import { badInput, filledLines, type Input, MAX_RECORD_LENGTH, readPieces, rereadable } from "./input.ts";
import { Scanner } from "./json-scanner.ts";
import { type PendingDocument, type Placed, type Reading, readRecords, RecordFault } from "./reading.ts";

export type JsonObject = Readonly<Record<string, unknown>>;

/** The text of one JSON object, not yet parsed. */
export interface JsonRecord extends Placed {
  readonly text: string;
  /** The key of the list that holds it, in an object of lists. */
  readonly key?: string;
}

/** An input with its first piece of text that is not blank. */
export async function peek(unread: Input): Promise<{ input: ReturnType<typeof rereadable>; head: string }> {
  const input = rereadable(unread);
  let head = "";
  for await (const piece of readPieces(input)) {
    head = (head + piece).trimStart();
    if (head.length > 1000 || head.includes("\n")) break;
  }
  return { input, head };
}

/** The objects of a file that has one on each line, a list of them, or indented ones in a row. */
export async function* jsonRecords(unread: Input): AsyncGenerator<JsonRecord[]> {
  const { input, head } = await peek(unread);
  input.release();
  if (head.startsWith("[")) return yield* objectsAtDepth(input, 1);
  if (/^\{\s*[\r\n]/.test(head)) return yield* objectsAtDepth(input, 0);
  yield* filledLines(input);
}

/**
 * Cuts the objects at one depth out of a JSON text of any size, so that `JSON.parse` can take them one by one.
 * What is around them is kept, with `{}` for each, and checked at the end.
 */
export async function* objectsAtDepth(input: Input, wanted: 0 | 1 | 2): AsyncGenerator<JsonRecord[]> {
  const scanner = new Scanner(wanted);
  let [count, inObject] = [0, false];
  let [frame, held] = ["", ""];
  let key: string | undefined;
  for await (const piece of readPieces(input)) {
    const records: JsonRecord[] = [];
    let from = 0;
    for (const cut of scanner.cutsIn(piece)) {
      const text = held + piece.slice(from, cut);
      [held, from, inObject] = ["", cut, !inObject];
      if (inObject && wanted === 2) key = text.match(/"(?:[^"\\]|\\.)*"/g)?.at(-1) ?? key;
      if (inObject) frame += `${text.trim()}{}`;
      else records.push({ place: `record ${++count}`, text, key });
    }
    held += piece.slice(from);
    if (held.length > MAX_RECORD_LENGTH) throw badInput(input, `record ${count + 1} is longer than 500 MB.`);
    yield records;
  }
  if (!scanner.isAtRest) throw badInput(input, `the JSON breaks off in or before record ${count + 1}.`);
  if (!isFrame(frame + held, wanted)) throw badInput(input, `expected ${FRAMES[wanted]}, as valid JSON.`);
}

const FRAMES = ["one object after another", "one list of objects", "an object whose values are lists of objects"];

function isFrame(frame: string, depth: number): boolean {
  if (depth === 0) return frame.replaceAll("{}", "").trim() === "";
  const list = z.array(z.object({}));
  try {
    return z.validate(depth === 1 ? list : z.record(z.string(), list), JSON.parse(frame));
  } catch {
    return false;
  }
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new RecordFault(`expected one whole JSON object (${messageOf(error)}).`);
  }
}

export function parseObject(text: string): JsonObject {
  const value = parseJson(text);
  if (!isObject(value)) throw new RecordFault('expected a JSON object, such as {"text": "…"}.');
  return value;
}

export function checked<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  const field = path.length > 0 ? `${z.core.toDotPath(path)}: ` : "";
  throw new RecordFault(`${field}${message.replace(/^Invalid input: /, "")}.`);
}

/** An object with only some of its fields. */
export function fieldsOf(value: JsonObject, isKept: (key: string) => boolean): Metadata {
  const keys = Object.keys(value).filter(isKept);
  return keys.length === 0 ? {} : Object.fromEntries(keys.map((key) => [key, value[key]]));
}

const compiledSchemas = new WeakMap<z.ZodType, z.ZodType>();

/** Reads JSON records of one shape. The fields that the shape does not name are passed on, to be kept as metadata. */
export function readJsonRecords<Shape extends z.ZodRawShape>(
  reading: Reading,
  schema: z.ZodObject<Shape>,
  convert: (
    record: z.output<z.ZodObject<Shape>>,
    extra: Metadata,
    open: PendingDocument | undefined,
    raw: JsonRecord,
  ) => PendingDocument,
  { records = jsonRecords(reading.input), parse = parseObject } = {},
): AsyncGenerator<AnnotatedDocument[]> {
  if (!compiledSchemas.has(schema)) compiledSchemas.set(schema, z.compile(schema));
  const compiled = compiledSchemas.get(schema) as typeof schema;
  return readRecords(reading, records, (raw, open) => {
    const value = parse(raw.text);
    return convert(
      checked(compiled, value),
      fieldsOf(value, (key) => !Object.hasOwn(schema.shape, key)),
      open,
      raw,
    );
  });
}

/** An id as files write it. */
export const Id = z.union([z.string(), z.number()]).transform(String);

/** For a first look: the records that can be parsed. */
export function objectsAmong(records: readonly JsonRecord[], parse = parseObject): JsonObject[] {
  return records.flatMap(({ text }) => {
    try {
      return [parse(text)];
    } catch {
      return [];
    }
  });
}
