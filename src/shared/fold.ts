const PLAIN = /^[!-~]+(?: [!-~]+)*$/;

/** Text as searches compare it: lower case, without accents, with straight quotes and single spaces. */
export function fold(text: string): string {
  if (PLAIN.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll(/[\u0300-\u036f\u00ad]/g, "")
    .replaceAll("ς", "σ")
    .replaceAll(/[‘’]/g, "'")
    .replaceAll(/[“”]/g, '"')
    .replaceAll(/\s+/g, " ")
    .trim();
}
