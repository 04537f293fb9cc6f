import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Tokenizer } from "@huggingface/tokenizers";
import { LRUCache } from "lru-cache";
import { startsUnspaced } from "../../shared/words.ts";
import { quickTokenizer } from "./quick-tokenizer.ts";

/** Only a word's first token gives its features, so the far end of a long one, such as an address, is dropped. */
export const MAX_WORD_TOKENS = 6;
const MAX_WORD_CHARACTERS = 64;
const CACHED_WORDS = 100_000;
/** SentencePiece's sign for the space before a word. */
const SPACE = "▁";

export interface Tokens {
  readonly ids: readonly number[];
  /** The index in `ids` of each word's first token. */
  readonly starts: readonly number[];
}

/** Encodes words, between the model's opening and closing tokens. */
export type WordTokenizer = (words: readonly string[]) => Tokens;

export async function readJson(folder: string, name: string): Promise<object> {
  return JSON.parse(await readFile(join(folder, name), "utf8")) as object;
}

/**
 * A word that is encoded alone gets a space before it. A vocabulary without a token for " ," has only seen raw text,
 * where a comma or a Chinese word has none: the space would be a token of its own, and so stand for the word.
 */
function wordEncoder(tokenizer: Tokenizer): (word: string) => number[] {
  const spaced = (word: string): number[] => tokenizer.encode(word, { add_special_tokens: false }).ids;
  const space = tokenizer.token_to_id(SPACE);
  if (space === undefined || spaced(",")[0] !== space) return spaced;
  const { model, normalizer } = tokenizer;
  return (word) => {
    if (!startsUnspaced(word) && !/^[,.:;!?)]/.test(word)) return spaced(word).filter((id) => id !== space);
    return model!([normalizer?.(word) ?? word]).map((token) => tokenizer.token_to_id(token) ?? model!.unk_token_id!);
  };
}

/** The library gives no offsets, so each word is encoded alone. */
export async function loadTokenizer(folder: string): Promise<WordTokenizer> {
  const definition = await readJson(folder, "tokenizer.json");
  const tokenizer = quickTokenizer(definition, await readJson(folder, "tokenizer_config.json"));
  const idsOf = wordEncoder(tokenizer);
  const frame = tokenizer.encode("a").ids;
  const cache = new LRUCache<string, number[]>({
    max: CACHED_WORDS,
    memoMethod: (word) => {
      const ids = idsOf(word);
      // Normalising can erase a word, and every word needs a token.
      return ids.length > 0 ? ids.slice(0, MAX_WORD_TOKENS) : idsOf("-");
    },
  });

  return (words) => {
    const ids = [frame[0]!];
    const starts = words.map((word) => {
      const start = ids.length;
      ids.push(...cache.memo(word.slice(0, MAX_WORD_CHARACTERS)));
      return start;
    });
    return { ids: [...ids, frame.at(-1)!], starts };
  };
}
