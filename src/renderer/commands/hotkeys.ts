import { COMMANDS } from "../../shared/commands.ts";
import type { Schema, SchemaList } from "../../shared/schema.ts";
import { chordOfCharacter } from "./keys.ts";

export interface Hotkey {
  readonly character: string;
  readonly list: SchemaList;
  readonly name: string;
}

const DIGITS = Array.from("1234567890");
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** The characters that no command uses where hot keys work. */
export const FREE_CHARACTERS = [...DIGITS, ...Array.from(LETTERS + LETTERS.toUpperCase())].filter(
  (character) =>
    !COMMANDS.some(({ keys, scopes }) => !scopes.includes("rules") && keys?.includes(chordOfCharacter(character))),
);

/** The schema's hot keys. Labels that were given none take the digits that are left, in order. */
export function hotkeysOf(schema: Schema): Hotkey[] {
  const chosen = (["labels", "types", "attributes"] as const).flatMap((list) =>
    schema[list].flatMap(({ name, hotkey }) => (hotkey ? [{ character: hotkey, list, name }] : [])),
  );
  const digits = DIGITS.filter((digit) => !chosen.some(({ character }) => character === digit));
  const defaults = schema.labels
    .filter(({ hotkey }) => !hotkey)
    .slice(0, digits.length)
    .map(({ name }, index): Hotkey => ({ character: digits[index]!, list: "labels", name }));
  return [...chosen, ...defaults];
}

/** The chord of a label, entity type or attribute. */
export function hotkeyChord(schema: Schema, list: SchemaList, name: string): string | undefined {
  const hotkey = hotkeysOf(schema).find((entry) => entry.list === list && entry.name === name);
  return hotkey && chordOfCharacter(hotkey.character);
}
