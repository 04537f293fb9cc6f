import type { Candidate } from "../../shared/contract/review.ts";
import type { Action } from "../../shared/edits/action.ts";
import type { Statement } from "../../shared/edits/suggest.ts";
import type { Role } from "../../shared/extraction.ts";
import type { Span } from "../../shared/span.ts";
import { spansOf, type Triplet } from "../../shared/triplet.ts";
import { client } from "../core/client.ts";
import { showHint } from "../core/notices.ts";
import { previewBulkEdit } from "../table/bulk-preview.tsx";
import { type AttributeHolder, chooseAttribute, chooseLabel, needsSwap } from "./choices.ts";
import { consultModel } from "./consult-model.ts";
import { edit, focusedTriplet, focusTriplet, sentence, showFocus, useEditor, visibleTriplets } from "./editor.ts";
import { mentionAt, passagesOf } from "./sentence-contents.ts";
import { moveBoundary, selectedSpans, touches, wordsOf } from "./word-spans.ts";

/** A command that needs a triplet. */
function onTriplet(command: (triplet: Triplet) => unknown): () => unknown {
  return () => {
    const triplet = focusedTriplet();
    return triplet ? command(triplet) : showHint("There is no triplet here. Press N to make one.");
  };
}

export function spansByPart(statement: Statement): Pick<Extract<Action, { kind: "add" }>, Role | "label"> {
  const { head, relation, tail, label } = statement;
  return { head: head.spans, relation: relation?.spans ?? null, tail: tail.spans, label };
}

/** Saves the alternative on show, if there is one. */
export async function keepAlternative(next?: string): Promise<void> {
  const triplet = focusedTriplet();
  if (triplet && useEditor.getState().alternative) {
    await edit({ kind: "revise", triplet: triplet.id, ...spansByPart(triplet) }, next);
  }
}

/** Acts on the focused triplet as the user sees it. */
async function editTriplet(action: (triplet: string) => Action): Promise<void> {
  await keepAlternative();
  await edit(action(focusedTriplet()!.id));
}

/** The focus goes on to the next open suggestion. */
async function decide(kind: "accept" | "reject", { id }: Triplet): Promise<void> {
  const triplets = visibleTriplets();
  const index = triplets.findIndex((triplet) => triplet.id === id);
  const next = [...triplets.slice(index + 1), ...triplets.slice(0, index)].find(({ status }) => status === "suggested");
  if (kind === "accept" && useEditor.getState().alternative) await keepAlternative(next?.id);
  else await edit({ kind, triplet: id }, next?.id);
}

function moveFocus(step: number): void {
  const triplets = visibleTriplets();
  const index = triplets.findIndex(({ id }) => id === focusedTriplet()?.id);
  focusTriplet(triplets.at((index + step) % triplets.length)?.id);
}

async function stepAlternative({ id }: Triplet, step: number): Promise<void> {
  const { alternative } = useEditor.getState();
  const show = (candidates: readonly Candidate[]): void => {
    if (candidates.length === 0) return showHint("The search explored no alternative to this triplet.");
    // The triplet itself is one more stop on the round.
    const stops = candidates.length + 1;
    const index = ((alternative?.index ?? candidates.length) + step + stops) % stops;
    useEditor.setState({ triplet: id, alternative: index < candidates.length ? { candidates, index } : undefined });
  };
  if (alternative) show(alternative.candidates);
  else await consultModel(client.suggestions.explored({ sentence: sentence().key, triplet: id }), show);
}

function setPart(triplet: Triplet, part: Role, spans: Span[]): Promise<void> {
  useEditor.setState({ part });
  const others = useEditor.getState().alternative && spansByPart(triplet);
  return edit({ kind: "revise", triplet: triplet.id, ...others, [part]: spans });
}

function nudge(edge: "start" | "end", step: 1 | -1): () => unknown {
  return onTriplet((triplet) => {
    const { part } = useEditor.getState();
    const spans = triplet[part]?.spans;
    if (!spans?.length) return showHint(`The ${part} has no words yet. Press V to select some.`);
    const words = passagesOf(sentence()).flatMap((passage) => (touches(passage, spans) ? wordsOf(passage) : []));
    const moved = moveBoundary(words, spans, edge, step);
    return moved && setPart(triplet, part, moved);
  });
}

function takeSelectionAs(part: Role): () => unknown {
  return onTriplet((triplet) => setPart(triplet, part, selectedSpans(useEditor.getState().selection!)));
}

function typesOf({ head, tail }: Triplet): [head: string | undefined, tail: string | undefined] {
  return [mentionAt(sentence(), head.spans)?.type, mentionAt(sentence(), tail.spans)?.type];
}

function relabel(label: string | null, swap: boolean): Promise<void> {
  return editTriplet((triplet) => ({ kind: "relabel", triplet, label, swap }));
}

export function labelTriplet(label: string): unknown {
  return onTriplet((triplet) => relabel(label, needsSwap(label, ...typesOf(triplet))))();
}

export function tripletAttributes({ attributes }: Triplet): AttributeHolder {
  return {
    target: "triplet",
    values: attributes,
    set: (name, value) => editTriplet((triplet) => ({ kind: "set-attribute", triplet, name, value })),
  };
}

/** Shows an earlier sentence of a triplet, from where the same command leads back. */
export async function jumpTo(key: string, triplet: Triplet): Promise<void> {
  const cameFrom = { sentence: sentence().key, triplet: triplet.id };
  await showFocus({ sentence: key });
  if (key !== cameFrom.sentence) useEditor.setState({ cameFrom });
}

export const tripletCommands = {
  accept: onTriplet((triplet) => decide("accept", triplet)),
  reject: onTriplet((triplet) => decide("reject", triplet)),
  swap: onTriplet(() => editTriplet((triplet) => ({ kind: "swap", triplet }))),
  "remove-triplet": onTriplet(({ id }) => edit({ kind: "remove", triplet: id })),
  relabel: onTriplet((triplet) => {
    const [headType, tailType] = typesOf(triplet);
    const canDropLabel = triplet.label !== undefined && triplet.relation !== undefined;
    chooseLabel({
      headType,
      tailType,
      onLabel: relabel,
      onNoLabel: canDropLabel ? () => relabel(null, false) : undefined,
    });
  }),
  "triplet-attribute": onTriplet((triplet) => chooseAttribute(tripletAttributes(triplet))),
  repeat: onTriplet(({ id, status }) =>
    status === "suggested" || useEditor.getState().alternative
      ? showHint("Accept or reject this triplet first.")
      : previewBulkEdit({ kind: "repeat", sentence: sentence().key, triplet: id }),
  ),

  "next-triplet": () => moveFocus(1),
  "previous-triplet": () => moveFocus(-1),
  "next-alternative": onTriplet((triplet) => stepAlternative(triplet, 1)),
  "previous-alternative": onTriplet((triplet) => stepAlternative(triplet, -1)),
  "other-end"(): unknown {
    const { cameFrom } = useEditor.getState();
    if (cameFrom) return showFocus(cameFrom);
    const triplet = focusedTriplet();
    const other = triplet && sentence().context.find((passage) => touches(passage, spansOf(triplet)));
    return other ? jumpTo(other.key, triplet) : showHint("This triplet lies within one sentence.");
  },

  "adjust-head": () => useEditor.setState({ part: "head" }),
  "adjust-relation": () => useEditor.setState({ part: "relation" }),
  "adjust-tail": () => useEditor.setState({ part: "tail" }),
  "start-left": nudge("start", -1),
  "start-right": nudge("start", 1),
  "end-left": nudge("end", -1),
  "end-right": nudge("end", 1),
  "clear-part": onTriplet((triplet) => {
    const { part } = useEditor.getState();
    return part === "head" ? showHint("A triplet needs a head.") : setPart(triplet, part, []);
  }),
  "set-head": takeSelectionAs("head"),
  "set-relation": takeSelectionAs("relation"),
  "set-tail": takeSelectionAs("tail"),
};
