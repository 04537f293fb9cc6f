type KeyPress = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

/** A key press as the commands write it, such as "A", "Mod+Shift+Z", "Alt+Left" or "?". */
export function chordOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyPress): string {
  // Other alphabets, and Option on a Mac, give other characters: the key's place then stands for its name.
  const place = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  const isForeign = key.length === 1 && (altKey ? key > "~" : /[\p{L}--\p{Script=Latin}]/v.test(key));
  const name = isForeign && place ? place : key === " " ? "Space" : key.replace(/^Arrow/, "");
  const isSymbol = name.length === 1 && !/[a-z]/i.test(name);
  return [
    (ctrlKey || metaKey) && "Mod",
    altKey && "Alt",
    shiftKey && !isSymbol && "Shift",
    name.length === 1 ? name.toUpperCase() : name,
  ]
    .filter(Boolean)
    .join("+");
}

/** The chord that types a character. */
export function chordOfCharacter(character: string): string {
  return /[A-Z]/.test(character) ? `Shift+${character}` : character.toUpperCase();
}

const IS_MAC = navigator.userAgent.includes("Macintosh");
const CAPS: Readonly<Record<string, string>> = {
  Mod: IS_MAC ? "⌘" : "Ctrl",
  Alt: IS_MAC ? "⌥" : "Alt",
  Left: "←",
  Right: "→",
  Up: "↑",
  Down: "↓",
  Escape: "Esc",
  Delete: "Del",
};

/** A chord as it is printed on the keys. */
export function printChord(chord: string): string {
  return chord
    .split(/\+(?=.)/)
    .map((name) => CAPS[name] ?? name)
    .join(" ");
}
