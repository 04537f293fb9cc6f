import { expect, test } from "vitest";
import { parseTermList } from "./term-list.ts";

test.each([
  "Bolt, Inc.\tORG\tQ1\naspirin\n",
  '\uFEFFTerm,Type,ID\r\n"Bolt, Inc.", ORG ,Q1\r\n,,\r\naspirin,,\r\n',
  "id;term;note;type\n\nQ1;Bolt, Inc.;x;ORG\n;aspirin",
])("reads %j", (text) => {
  expect(parseTermList(text)).toEqual([{ term: "Bolt, Inc.", type: "ORG", id: "Q1" }, { term: "aspirin" }]);
});

test("a row with too many cells is named", () => {
  expect(() => parseTermList("a,B,1\nBolt, Inc.,ORG,Q1")).toThrow("line 2");
});
