import type { Example, SynthesizeRequest } from "../../shared/example.ts";
import { DEFAULT_GENERATOR, LANGUAGE_MODEL_SIZES } from "../../shared/language-model.ts";
import { LANGUAGE_MODELS } from "../models/catalog.ts";
import { languageModelNamed } from "../models/own-language-model.ts";
import { paths } from "../paths.ts";
import { synthesize } from "../synthesis/synthesize.ts";
import type { Extractors } from "./extractors.ts";

/** With the adapters at this path, or by plain prompting. */
export async function synthesizeUsing(
  adapters: string | undefined,
  request: SynthesizeRequest,
  extractors: Extractors,
): Promise<Example[]> {
  await using model = await extractors.languageModel(request.model, adapters);
  await using extractor = await extractors.openLabelled(extractors.labelledStarter);
  return await synthesize({ model, isTuned: adapters !== undefined, extractor }, request);
}

export async function synthesizeWith(request: SynthesizeRequest, extractors: Extractors): Promise<Example[]> {
  const { model = DEFAULT_GENERATOR } = request;
  // Adapters fit only the model that they were trained on.
  const size = LANGUAGE_MODEL_SIZES.find((each) => LANGUAGE_MODELS[each] === languageModelNamed(model));
  return synthesizeUsing(size && paths.generator(size), { ...request, model }, extractors);
}
