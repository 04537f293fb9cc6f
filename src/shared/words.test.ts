import * as fc from "fast-check";
import { expect, test } from "vitest";
import { phraseAt } from "./phrase.ts";
import { isInOtherScript } from "./script.ts";
import { joinWords, splitFinely, splitWords } from "./words.ts";

const split = (text: string, by = splitWords) => by(text).map((span) => text.slice(...span));

test.each([
  ["Dr. Okafor's U.S. firm paid 1,200 (in cash).", "Dr.|Okafor|'s|U.S.|firm|paid|1,200|(|in|cash|)|."],
  ["Ada于2010年在杭州成立公司。", "Ada|于|2010|年|在|杭州|成立|公司|。"],
  ["東京でコーヒーを", "東京|で|コーヒー|を"],
  ["แมวกินปลา", "แมว|กิน|ปลา"],
  ["서울에 산다", "서울에|산다"],
])("%s has its words", (text, words) => {
  expect(split(text).join("|")).toBe(words);
});

test("a person may end a Chinese word anywhere, but not an English one", () => {
  expect(split("Acme杭州𠮷", splitFinely)).toEqual(["Acme", "杭", "州", "𠮷"]);
});

test("words cover all but the spaces, in order, whatever the mix of scripts", async () => {
  const unit = fc.constantFrom(
    "杭州",
    "的",
    "𠮷",
    "ー",
    "か\u3099",
    "ที่",
    "a",
    "1",
    ".",
    "，",
    " ",
    "\u0301",
    "杭".repeat(499),
  );
  await fc.assert(
    fc.property(fc.string({ unit }), fc.constantFrom(splitWords, splitFinely), (text, by) => {
      expect(split(text, by).join("")).toBe(text.replaceAll(" ", ""));
    }),
  );
});

test("pieces are joined by a space, except beside a script without any", () => {
  expect(joinWords(["took", "off", "把", "书", "，", "Acme", "Inc", "서울", "시"])).toBe(
    "took off把书，Acme Inc 서울 시",
  );
  expect(
    phraseAt({ text: "以农业为主", start: 0 }, [
      [0, 1],
      [3, 5],
    ]).text,
  ).toBe("以为主");
});

test.each([
  ["林美华在Acme工作。", true],
  ["Анна живёт в Казани.", true],
  ["Zoë habite à Orléans.", false],
  ["She moved to Hangzhou (杭州市西湖区) in May.", false],
  ["α + β = 1", false],
])("whether %s is in another script", (text, expected) => {
  expect(isInOtherScript(text)).toBe(expected);
});
