import { expect, test } from "vitest";
import { DEBERTA } from "../../models/catalog.ts";
import { defaultModelsDir, ensureModel } from "../../models/download.ts";
import { loadEncoder } from "../../models/encoder.ts";
import { paths } from "../../paths.ts";
import { readExtractor } from "../extractor-file.ts";
import { Verifier } from "./verifier.ts";

test("claims that share a pass are each judged as if alone", async () => {
  const encoder = await loadEncoder(await ensureModel(DEBERTA, { modelsDir: defaultModelsDir(), fetch }));
  const { weights } = await readExtractor(paths.starters.labelled);
  await using together = await Verifier.load(encoder, weights, { threads: 1 });
  await using apart = await Verifier.load(encoder, weights, { threads: 1 });
  const words = "Noor Aziz wrote the novel Salt Roads .".split(" ");
  const claims = ["Noor Aziz author Salt Roads", "Salt Roads author Noor Aziz", "Noor Aziz lives in Salt Roads"].map(
    (claim) => claim.split(" "),
  );

  const [verdicts] = await together.judge([
    { words, claims },
    { words: ["Hello"], claims: [["Hi"]] },
  ]);
  for (const [index, claim] of claims.entries()) {
    const [[alone]] = await apart.judge([{ words, claims: [claim] }]);
    // Products are in 8 bits, so a last bit can tip a rounding.
    expect(Math.abs(verdicts[index] - alone)).toBeLessThan(0.15);
  }
  expect(verdicts.map((verdict) => verdict > 0)).toEqual([false, true, false]);
});
