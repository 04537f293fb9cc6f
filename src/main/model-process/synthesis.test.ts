import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { isPassed } from "../../shared/example.ts";
import { readExtractor } from "../extraction/extractor-file.ts";
import { TRUST } from "../extraction/labelled/experts.ts";
import { defaultModelsDir } from "../models/download.ts";
import { paths } from "../paths.ts";
import { judge } from "../synthesis/meaning-checks.ts";
import { Extractors } from "./extractors.ts";
import { labelledTexts, spanIn, testModels } from "./test-models.ts";

const { models } = testModels();
afterAll(() => models.close());

const labels = [
  { name: "employer", template: "[X] works for [Y]" },
  { name: "place of birth", template: "[X] was born in [Y]" },
];
const labelSet = { labels, types: [] };

test("the checks of meaning name what is wrong", async () => {
  await using extractor = await new Extractors(defaultModelsDir(), { threads: 1 }).openLabelled(
    paths.starters.labelled,
  );
  const example = (text, head, tail, kind = "stated") => ({
    text,
    kind,
    label: "employer",
    head: spanIn(text, head),
    tail: spanIn(text, tail),
  });
  const judgements = await judge(extractor, labelSet, [
    example("Ines Prado has worked at Bolt Labs since May.", "Ines Prado", "Bolt Labs"),
    example("Ines Prado read about Bolt Labs on the train.", "Ines Prado", "Bolt Labs"),
    example("Ines Prado has worked at Bolt Labs since May.", "Bolt Labs", "Ines Prado"),
    example("Ines Prado was born in Porto.", "Ines Prado", "Porto"),
    example("Ines Prado never worked at Bolt Labs.", "Ines Prado", "Bolt Labs", "denied"),
    example("Ines Prado has worked at Bolt Labs since May.", "Ines Prado", "Bolt Labs", "denied"),
  ]);
  expect(judgements.map(({ faults }) => faults)).toEqual([
    [],
    ["unsupported"],
    ["direction"],
    ["rival"],
    [],
    ["stated"],
  ]);
  expect(judgements[3].rival).toBe("place of birth");
});

test("examples use the corpus's entities, and alone they train a version", async () => {
  const request = {
    labelSet,
    label: "employer",
    heads: ["Ottoline Varga"],

    model: "135M",
    seed: 1,
    stated: 20,
    negatives: 3,
  };
  const written = await models.run("synthesize", request);
  const passed = written.filter(isPassed);
  expect(passed.filter(({ kind }) => kind === "stated").length).toBeGreaterThan(1);
  expect(written.map(({ text, head }) => head && text.slice(...head))).toContain("Ottoline Varga");
  expect(written.filter(({ kind }) => kind !== "stated")).toHaveLength(3);

  await using folder = await mkdtempDisposable(join(tmpdir(), "tercet-"));
  const out = join(folder.path, "version");
  const examples = passed.map(({ text, kind, head, tail, label }) => {
    const [accepted, rejected] = kind === "stated" ? [[{ head, tail, label }], []] : [[], [{ head, tail, label }]];
    return { text, group: "", complete: false, accepted, rejected, mentions: [] };
  });
  const report = await models.run("retrainLabelled", {
    labelSet,
    sentences: [],
    examples,
    current: paths.starters.labelled,
    out,
    thorough: false,
  });
  expect(report).toMatchObject({ outcome: "unmeasured", heldOutSentences: 0 });
  const [taught, untaught] = (await readExtractor(out)).weights.get(TRUST).data;
  expect(taught).toBeGreaterThan(0);
  expect(untaught).toBe(0);
  const text = "Bolt hired Ravi in 2020.";
  const [found] = await models.run("extractLabelled", { extractor: out, labelSet, sentences: [{ text }] });
  expect(labelledTexts(text, found)).toEqual(["Ravi|employer|Bolt"]);
});
