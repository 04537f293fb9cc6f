import * as fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../nn/random.ts";
import { ONE_PAIR } from "./lessons.ts";
import { variantsAmong } from "./variants.ts";

const lessonOf = (text, ...mentions) => ({
  piece: { words: text.split(" "), spans: [], core: [0, 0] },
  mentions: mentions.map(([start, end, type]) => ({ span: [start, end], type })),
  right: [],
  wrong: [],
  silence: ONE_PAIR,
});
const lessons = [
  lessonOf(
    "Acme Ada runs the lab of Bank of Peru",
    [1, 2, "person"],
    [0, 1, "firm"],
    [4, 5],
    [6, 9, "firm"],
    [8, 9, "place"],
  ),
  lessonOf("Ines de Prado left Bolt Labs", [0, 3, "person"], [4, 6, "firm"]),
];

test("a variant's mentions are of their types, and its other words stay", async () => {
  const seen = new Set();
  const property = fc.property(fc.integer(), (seed) => {
    const { piece, mentions } = variantsAmong(lessons, seededRandom(seed))(lessons[0]);
    const [person, firm, ...others] = mentions.map(({ span }) => piece.words.slice(...span).join(" "));
    expect(["Ada", "Ines de Prado"]).toContain(person);
    expect(["Acme", "Bank of Peru", "Bolt Labs"]).toContain(firm);
    expect(others).toEqual(["lab", "Bank of Peru", "Peru"]);
    expect(piece.words.join(" ")).toBe(`${firm} ${person} runs the lab of Bank of Peru`);
    seen.add(firm + person);
  });
  await fc.assert(property, { seed: 1 });
  expect(seen.size).toBeGreaterThan(3);
});
