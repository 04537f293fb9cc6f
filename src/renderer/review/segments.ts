import type { Role } from "../../shared/extraction.ts";
import type { Span } from "../../shared/span.ts";
import { hull, overlaps, type Passage } from "./word-spans.ts";

export interface Marks {
  readonly parts?: Partial<Record<Role, { readonly spans: readonly Span[] } | undefined>>;
  readonly selected?: readonly Span[];
  /** Each is underlined, in a lane that no overlapping one shares. */
  readonly underlines?: readonly { readonly spans: readonly Span[]; readonly colour?: string }[];
}

/** A run of text that is marked in the same way throughout. */
export interface Segment extends Passage {
  readonly part?: Role;
  /** The parts that begin here. */
  readonly begins: Role[];
  readonly isSelected: boolean;
  readonly underlines: { readonly lane: number; readonly colour?: string }[];
}

/** Cuts a passage wherever a mark starts or ends. The segments' texts join up to the passage's. */
export function segmentsOf(passage: Passage, { parts = {}, selected = [], underlines = [] }: Marks): Segment[] {
  const roles = (Object.entries(parts) as [Role, NonNullable<Marks["parts"]>[Role]][])
    .flatMap(([role, phrase]) => (phrase?.spans ?? []).map((span) => ({ role, span })))
    // Where parts are nested, the inner one shows.
    .toSorted((a, b) => a.span[1] - a.span[0] - (b.span[1] - b.span[0]));

  const lanes: Span[][] = [];
  const lines = underlines.map(({ spans, colour }) => {
    const extent = hull(spans);
    const free = lanes.findIndex((taken) => !taken.some((span) => overlaps(span, extent)));
    const lane = free < 0 ? lanes.length : free;
    (lanes[lane] ??= []).push(extent);
    return { spans, colour, lane };
  });

  const end = passage.start + passage.text.length;
  const bounds = [...roles.map(({ span }) => span), ...selected, ...lines.flatMap(({ spans }) => spans)].flat();
  const cuts = [...new Set([passage.start, ...bounds.filter((at) => at > passage.start && at < end), end])];
  cuts.sort((a, b) => a - b);

  return cuts.slice(1).map((to, index) => {
    const start = cuts[index]!;
    const covers = (span: Span): boolean => overlaps(span, [start, to]);
    return {
      start,
      text: passage.text.slice(start - passage.start, to - passage.start),
      part: roles.find(({ span }) => covers(span))?.role,
      begins: roles.filter(({ span }) => span[0] === start).map(({ role }) => role),
      isSelected: selected.some(covers),
      underlines: lines.filter(({ spans }) => spans.some(covers)).map(({ lane, colour }) => ({ lane, colour })),
    };
  });
}
