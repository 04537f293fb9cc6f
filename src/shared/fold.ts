const UNUSUAL = /[^ -~]/u;
const EACH_UNUSUAL = new RegExp(UNUSUAL, "gu");

/** Searches fold hundreds of thousands of phrases, so each character is worked out once. */
const foldedCharacters = new Map([
  ["ς", "σ"],
  ["‘", "'"],
  ["’", "'"],
  ["“", '"'],
  ["”", '"'],
]);

function foldCharacter(character: string): string {
  let folded = foldedCharacters.get(character);
  if (folded === undefined) {
    folded = character
      .normalize("NFKD")
      .toLowerCase()
      .replaceAll(/[\u0300-\u036f\u00ad]/g, "")
      .replaceAll(/\s/g, " ");
    foldedCharacters.set(character, folded);
  }
  return folded;
}

/** Text as searches compare it: lower case, without accents, with straight quotes and single spaces. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  const plain = UNUSUAL.test(lower) ? lower.replace(EACH_UNUSUAL, foldCharacter) : lower;
  return (plain.includes("  ") ? plain.replaceAll(/ +/g, " ") : plain).trim();
}
