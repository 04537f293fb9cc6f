import { type JsonObject, parseObject } from "../json-records.ts";

const TOKEN = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|[()]|\b(?:True|False|None)\b/gs;
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|(.))/gs;
const WORDS: Readonly<Record<string, string>> = { "(": "[", ")": "]", True: "true", False: "false", None: "null" };
const ESCAPED: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f" };

/** Parses an object in JSON, or a dictionary as Python prints it. Nothing is evaluated. */
export function parseLiteral(text: string): JsonObject {
  if (!/^\s*\{\s*'/.test(text)) return parseObject(text);
  const json = text.replaceAll(TOKEN, (token, single?: string, double?: string) => {
    const body = single ?? double;
    return body === undefined ? WORDS[token]! : JSON.stringify(body.replaceAll(ESCAPE, unescape));
  });
  return parseObject(json);
}

function unescape(_: string, byte?: string, unit?: string, point?: string, character = ""): string {
  const digits = byte ?? unit ?? point;
  return digits ? String.fromCodePoint(Number.parseInt(digits, 16)) : (ESCAPED[character] ?? character);
}
