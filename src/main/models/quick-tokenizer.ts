// The library puts a unigram vocabulary into a trie as it loads, which takes a third of a short command's time.
// We encode single words, for which looking up each prefix in the map of tokens does as well.
import { Tokenizer, type Unigram } from "@huggingface/tokenizers";

/** How much less likely than the rarest token SentencePiece takes an unknown character to be. */
const UNKNOWN_PENALTY = 10;

interface Definition {
  readonly model?: {
    readonly type?: string;
    readonly vocab: readonly (readonly [token: string, score: number])[];
    readonly unk_id?: number | null;
    readonly byte_fallback?: boolean;
  };
}

/** Encodes words as the library's tokenizer does. It is slow on long texts, and cannot decode. */
export function quickTokenizer(definition: Definition, config: object): Tokenizer {
  const { model } = definition;
  if (model?.type !== "Unigram" || model.byte_fallback) return new Tokenizer(definition, config);
  const upToUnknown = model.vocab.slice(0, (model.unk_id ?? 0) + 1);
  const tokenizer = new Tokenizer({ ...definition, model: { ...model, vocab: upToUnknown } }, config);

  const unigram = tokenizer.model as Unigram;
  const ids = unigram.tokens_to_ids;
  for (let id = upToUnknown.length; id < model.vocab.length; id++) ids.set(model.vocab[id]![0], id);
  unigram.scores = model.vocab.map((entry) => entry[1]);
  unigram.unk_score = unigram.scores.reduce((least, score) => Math.min(least, score)) - UNKNOWN_PENALTY;
  unigram.trie.common_prefix_search = function* (characters, start = 0) {
    for (let end = start, prefix = ""; end < characters.length; end++) {
      prefix += characters[end];
      if ((ids.get(prefix) ?? Infinity) < model.vocab.length) yield prefix;
    }
  };
  return tokenizer;
}
