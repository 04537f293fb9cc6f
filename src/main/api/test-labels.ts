// For tests: a small corpus with two labels, made of patterns.
import type { Span } from "../../shared/span.ts";
import type { DocumentRecord } from "../formats/jsonl-record.ts";

const PEOPLE = ["Ada Lund", "Noor Haddad", "Tomas Reyes", "Mei Tanaka", "Ivo Petrov", "Zara Okoro", "Liam Doyle"];
const FIRMS = ["Norvik Steel", "Calder Bank", "Brightwell Foods", "Orion Freight", "Kestrel Media"];
const TOWNS = ["Lisbon", "Nairobi", "Oslo", "Quito", "Hanoi", "Dublin", "Perth", "Tallinn", "Accra", "Lyon", "Osaka"];

export const LABEL_LIST = "employer\t[X] works for [Y]\nplace of birth\t[X] was born in [Y]\n";

/** Unlike "employer", this name says nothing, so only corrections can teach it. */
export const CODE = "R7";

/** One sentence per document, reviewed, with its triplet. The same number always gives the same document. */
export function goldDocument(number: number): Required<Pick<DocumentRecord, "id" | "text" | "reviewed" | "triplets">> {
  const [person, firm, town] = [PEOPLE, FIRMS, TOWNS].map((names) => names[number % names.length]!);
  const [text, label, tail] = [
    [`${person} works for ${firm}.`, "employer", firm],
    [`${person} was born in ${town}.`, "place of birth", town],
    [`${person} sailed to ${town} last summer.`, CODE, town],
  ][number % 3] as [string, string, string];
  const end = (words: string): { spans: Span[] } => ({
    spans: [[text.indexOf(words), text.indexOf(words) + words.length]],
  });
  const triplet = { head: end(person!), tail: end(tail), label };
  return { id: `d${number}`, text, reviewed: true, triplets: [triplet] };
}

export function goldDocuments(from: number, to: number): ReturnType<typeof goldDocument>[] {
  return Array.from({ length: to - from }, (_, index) => goldDocument(from + index));
}
