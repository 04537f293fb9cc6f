import { expect, test } from "vitest";
import { parseSaoke } from "./data.ts";
import type { Fact } from "./score.ts";
import { bestFacts, readingOf } from "./spans.ts";

test("the reader gives raw sentences with their facts, each in one split", () => {
  const lines = [
    "Acme Inc 位 于 杭州 。\t位 于\tAcme Inc\t杭州",
    "第 一 章\t_\t_\t_",
    "Acme Inc 位 于 杭州 。\tISA\t杭州\t城市",
  ];
  expect(
    Object.values(parseSaoke(lines.join("\n")))
      .flat()
      .toSorted((a, b) => b.facts.length - a.facts.length),
  ).toEqual([
    {
      text: "Acme Inc位于杭州。",
      facts: [
        ["位于", "AcmeInc", "杭州"],
        ["ISA", "杭州", "城市"],
      ],
    },
    { text: "第一章", facts: [] },
  ]);
  expect(() => parseSaoke("句子\t是")).toThrow("has 2 fields");
});

test.each([
  ["本县以农业为主。", "以X为主 本县 农业"],
  ["学校鼓励学生参加比赛。", "鼓励X参加Y 学校 学生比赛"],
  ["负责生产和销售。", "负责 _ [生产|销售]"],
  ["法官李明辞职。", "ISA 李明 法官"],
  ["法官李明辞职。", "辞职 李明 _"],
  ["这里环境优美。", "DESC 环境 优美"],
])("in %s, spans say %s exactly", (sentence, words) => {
  const fact = words.split(" ") as unknown as Fact;
  expect(bestFacts(readingOf(sentence), [fact])).toEqual([fact]);
});

test("without the symbols, no span says an empty head", () => {
  expect(bestFacts(readingOf("负责生产。", []), [["负责", "_", "生产"]])).toEqual([]);
});
