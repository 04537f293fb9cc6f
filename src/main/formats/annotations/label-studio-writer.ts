import { type Offsets, offsetsOf } from "../../text/offsets.ts";
import { UNLABELLED, UNTYPED } from "../builder.ts";
import { type FlatDocument, flatten, type Link, metadataWithName, passesAsAnnotated } from "../flatten.ts";
import { type Holds, SPANS_AND_LINKS } from "../losses.ts";
import { jsonList, type StartWriter } from "../writing.ts";

const HOLDS: Holds = { ...SPANS_AND_LINKS, status: "suggested" };

/** The regions and relations of one status. The editor keeps one relation per ordered pair, so that has every label. */
function resultsOf(flat: FlatDocument, offsets: Offsets, status: string, links: readonly Link[]): object[] {
  const ends = new Set(links.flatMap(({ head, tail }) => [head, tail]));
  const regions = flat.mentions
    .filter((mention) => mention.status === status || ends.has(mention))
    .map(({ index, extent: [start, end], text, type }) => ({
      id: `m${index}`,
      type: "labels",
      from_name: "label",
      to_name: "text",
      value: { start: offsets.toCodePoints(start), end: offsets.toCodePoints(end), text, labels: [type] },
    }));
  const pairs = Map.groupBy(links, ({ head, tail }) => `${head.index} ${tail.index}`);
  const relations = Array.from(pairs.values(), (same) => ({
    type: "relation",
    from_id: `m${same[0]!.head.index}`,
    to_id: `m${same[0]!.tail.index}`,
    direction: "right",
    labels: same.map(({ label }) => label).filter((label) => same.length > 1 || label !== UNLABELLED),
  }));
  return [...regions, ...relations];
}

function meanConfidence(links: readonly Link[]): number | undefined {
  const known = links.flatMap(({ triplet }) => triplet.confidence ?? []);
  return known.length > 0 ? known.reduce((sum, confidence) => sum + confidence) / known.length : undefined;
}

function element(tag: string, value: string): string {
  return `    <${tag} value="${value.replaceAll(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`)}"/>`;
}

export const write: StartWriter = (writing) => ({
  open: () =>
    jsonList((document) => {
      const flat = flatten(writing, HOLDS, document);
      const offsets = offsetsOf(flat.text);
      const { accepted = [], suggested = [] } = Object.groupBy(flat.links, ({ triplet }) => triplet.status);
      const result = resultsOf(flat, offsets, "accepted", accepted);
      const predicted = resultsOf(flat, offsets, "suggested", suggested);
      const annotations = passesAsAnnotated(writing, flat, result.length > 0) ? [{ result }] : [];
      const predictions =
        predicted.length > 0 ? [{ model_version: "tercet", score: meanConfidence(suggested), result: predicted }] : [];
      return [{ data: { ...metadataWithName(flat.header), text: flat.text }, annotations, predictions }];
    }),
  finish() {
    const types = writing.allTypes;
    const lines = [
      "<View>",
      "  <Relations>",
      ...writing.allLabels.map(({ name }) => element("Relation", name)),
      "  </Relations>",
      '  <Labels name="label" toName="text">',
      ...(types.length > 0 ? types : [UNTYPED]).map((type) => element("Label", type)),
      "  </Labels>",
      '  <Text name="text" value="$text"/>',
      "</View>\n",
    ];
    return [lines.join("\n")];
  },
});
