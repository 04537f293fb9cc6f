/** The language models that can be downloaded, by the name that settings and options use. */
export const LANGUAGE_MODEL_SIZES = ["135M", "360M"] as const;
export type LanguageModelSize = (typeof LANGUAGE_MODEL_SIZES)[number];

export const DEFAULT_LANGUAGE_MODEL: LanguageModelSize = "135M";
/** Examples need knowledge of the world, which the smaller model lacks. */
export const DEFAULT_GENERATOR: LanguageModelSize = "360M";
