import type { Attributes } from "../../../shared/schema.ts";
import type { Span } from "../../../shared/span.ts";
import { offsetsOf } from "../../text/offsets.ts";
import { countOverlaps, type FlatDocument, flatten, countReviewLosses } from "../flatten.ts";
import { type Holds, SPANS_AND_LINKS } from "../losses.ts";
import { jsonFile, onOneLine, SafeNames, type StartWriter, type Writing } from "../writing.ts";
import { NO_DATABASE, NOTE } from "./brat-reader.ts";

const HOLDS: Holds = {
  ...SPANS_AND_LINKS,
  metadata: undefined,
  entities: "external",
  attributes: true,
  discontinuous: true,
};

/** What stays the same over all the documents of an export. */
interface Vocabulary {
  readonly writing: Writing;
  readonly names: SafeNames;
  /** The values of each attribute. A flag has none. */
  readonly attributes: Map<string, Set<string>>;
}

/** A span has a fragment for each of its lines. */
function fragmentsOf(text: string, spans: readonly Span[]): Span[] {
  return spans.flatMap(([start, end]) =>
    Array.from(text.slice(start, end).matchAll(/[^\r\n]+/g), (match): Span => [
      start + match.index,
      start + match.index + match[0].length,
    ]),
  );
}

function annotationsOf({ writing, names, attributes }: Vocabulary, flat: FlatDocument): string {
  const offsets = offsetsOf(flat.text);
  const lines: string[] = [];
  const counts = { R: 0, A: 0, N: 0, "#": 0 };
  function add(kind: keyof typeof counts, fields: string): string {
    const id = `${kind}${++counts[kind]}`;
    lines.push(`${id}\t${fields}\n`);
    return id;
  }

  function addAttributes(target: string, values: Attributes = {}): void {
    for (const [name, value] of Object.entries(values)) {
      if (name === NOTE && typeof value === "string") {
        add("#", `AnnotatorNotes ${target}\t${onOneLine(value)}`);
      } else if (value !== false && value !== "") {
        const safe = names.of(name);
        const word = value === true ? "" : String(value).replaceAll(/[\s|,]/g, "_");
        if (word && word !== String(value)) writing.lose("Values of attributes get _ for their spaces and commas");
        attributes.set(safe, (attributes.get(safe) ?? new Set<string>()).add(word));
        add("A", `${safe} ${target} ${word}`.trimEnd());
      }
    }
  }

  for (const { index, type, spans, entity, attributes: values } of flat.mentions) {
    const id = `T${index + 1}`;
    const fragments = fragmentsOf(flat.text, spans);
    const ranges = fragments.map((span) => span.map((offset) => offsets.toCodePoints(offset)).join(" "));
    const covered = fragments.map((span) => flat.text.slice(...span));
    lines.push(`${id}\t${names.of(type)} ${ranges.join(";")}\t${covered.join(" ")}\n`);
    addAttributes(id, values);
    const reference = entity?.externalId?.replaceAll(/\s/g, "_");
    if (reference)
      add(
        "N",
        `Reference ${id} ${reference.includes(":") ? "" : `${NO_DATABASE}:`}${reference}\t${onOneLine(entity!.name)}`,
      );
  }
  for (const { head, tail, label, triplet } of flat.links) {
    addAttributes(add("R", `${names.of(label)} Arg1:T${head.index + 1} Arg2:T${tail.index + 1}`), triplet.attributes);
  }
  return lines.join("");
}

function configurationOf({ writing, names, attributes }: Vocabulary, allowsOverlap: boolean): string {
  const argument = (types: readonly string[] | undefined): string =>
    types?.length ? types.map((type) => names.of(type)).join("|") : "<ENTITY>";
  const relations = writing.allLabels.map(
    ({ name, headTypes, tailTypes, symmetric }) =>
      `${names.of(name)}\tArg1:${argument(headTypes)}, Arg2:${argument(tailTypes)}${symmetric ? ", <REL-TYPE>:symmetric" : ""}`,
  );
  if (allowsOverlap) relations.push("<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>");
  const values = Array.from(attributes, ([name, words]) => {
    const choices = [...words].filter(Boolean).join("|");
    return `${name}\tArg:<ANY>${choices && `, Value:${choices}`}`;
  });
  const types = writing.allTypes.map((type) => names.of(type));
  return ["[entities]", ...types, "\n[relations]", ...relations, "\n[events]", "\n[attributes]", ...values, ""].join(
    "\n",
  );
}

/** Leaves nothing that a file system takes for a path or a device. */
function fileStem(name: string): string {
  const stem = name.replace(/\.txt$/i, "").replaceAll(/[^\p{L}\p{N}\p{M}_.-]/gu, "_");
  return Array.from(stem.normalize().replace(/^(?=$|\.|(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))/i, "_"))
    .slice(0, 50)
    .join("");
}

export const write: StartWriter = (writing) => {
  const names = new SafeNames((name) =>
    name
      .normalize("NFD")
      .replaceAll(/\p{M}/gu, "")
      .replaceAll(/[^\w-]/g, "_")
      .replace(/^(?=-)/, "_"),
  );
  const vocabulary: Vocabulary = { writing, names, attributes: new Map() };
  const stems = new SafeNames(fileStem);
  let allowsOverlap = false;
  return {
    open: (split) => ({
      add(document) {
        const flat = flatten(writing, HOLDS, document);
        countReviewLosses(writing, flat);
        allowsOverlap ||= countOverlaps(flat.mentions) > 0;
        const stem = `${split ? `${split}/` : ""}${stems.fresh(flat.header.name)}`;
        return [
          { file: `${stem}.txt`, text: flat.text },
          { file: `${stem}.ann`, text: annotationsOf(vocabulary, flat) },
        ];
      },
    }),
    *finish() {
      yield { file: "annotation.conf", text: configurationOf(vocabulary, allowsOverlap) };
      const renamed = [...names.given].filter(([name, safe]) => name !== safe);
      writing.lose("Names are simplified for brat, and names.json gives each back", renamed.length);
      if (renamed.length > 0)
        yield { file: "names.json", text: jsonFile(Object.fromEntries(renamed.map(([name, safe]) => [safe, name]))) };
    },
  };
};
