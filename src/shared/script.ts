const LATIN_WORD = /\p{sc=Latin}+/gu;
const OTHER_LETTER = /[\p{L}--\p{sc=Latin}--\p{sc=Common}]/gv;
/** About as many letters as make a word, in the scripts whose words are shortest. */
const LETTERS_PER_WORD = 2;
/** Fewer letters than this may be symbols, as in "α and β". */
const MIN_LETTERS = 5;

export const OTHER_SCRIPT = "This text is not in the Latin script, and the encoder in use knows English only.";

/** Whether most of a text is clearly in a script other than Latin. A quoted name in an English sentence is not. */
export function isInOtherScript(text: string): boolean {
  const letters = text.match(OTHER_LETTER)?.length ?? 0;
  return letters >= MIN_LETTERS && letters > 2 * LETTERS_PER_WORD * (text.match(LATIN_WORD)?.length ?? 0);
}
