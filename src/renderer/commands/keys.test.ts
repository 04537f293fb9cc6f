import { expect, test } from "vitest";
import { COMMANDS } from "../../shared/commands.ts";
import { hotkeysOf } from "./hotkeys.ts";
import { chordOf } from "./keys.ts";

const PLAIN = { ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };

test.each([
  ["a letter", { key: "a", code: "KeyA" }, "A"],
  ["a letter under Caps Lock", { key: "A", code: "KeyA" }, "A"],
  ["a letter that AZERTY moves", { key: "a", code: "KeyQ" }, "A"],
  ["a digit that AZERTY shifts", { key: "1", code: "Digit1", shiftKey: true }, "1"],
  ["a Cyrillic letter", { key: "ф", code: "KeyA" }, "A"],
  ["Option and a digit on a Mac", { key: "¡", code: "Digit1", altKey: true }, "Alt+1"],
  ["a shifted symbol", { key: "?", code: "Slash", shiftKey: true }, "?"],
  ["a shifted arrow", { key: "ArrowLeft", code: "ArrowLeft", shiftKey: true }, "Shift+Left"],
  ["Command", { key: "z", code: "KeyZ", metaKey: true, shiftKey: true }, "Mod+Shift+Z"],
])("the chord of %s", (_name, press, chord) => {
  expect(chordOf({ ...PLAIN, ...press })).toBe(chord);
});

test.each(["triplet", "words", "draft", "table", "example", "rules"])(
  "no key has two meanings in the %s scope",
  (mode) => {
    const active = ["app", "project", mode, { table: "", rules: "", example: "examples" }[mode] ?? "sentence"];
    const isActive = ({ scopes, onExamples }: (typeof COMMANDS)[number]) =>
      scopes.some((scope) => active.includes(scope) || (mode === "example" && onExamples && scope === "triplet"));
    const keys = COMMANDS.filter(isActive).flatMap((command) => command.keys ?? []);
    expect(keys).toEqual([...new Set(keys)]);
  },
);

test("labels without a hot key take the digits that are free", () => {
  const labels = [{ name: "founded" }, { name: "owns", hotkey: "w" }, { name: "leads" }];
  const hotkeys = hotkeysOf({ labels, types: [{ name: "PER", hotkey: "1" }], attributes: [], guidelines: "" });
  expect(Object.fromEntries(hotkeys.map(({ name, character }) => [name, character]))).toEqual({
    PER: "1",
    founded: "2",
    owns: "w",
    leads: "3",
  });
});
