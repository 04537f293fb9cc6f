import type { Decision } from "../decision.ts";
import { TercetError } from "../error.ts";
import { ROLES } from "../extraction.ts";
import { spansKey } from "../phrase.ts";
import { isSymmetric } from "../schema.ts";
import { spansOf, type Triplet, type TripletPhrases, wordsKey } from "../triplet.ts";
import type { Editor } from "./editor.ts";
import { acceptMentions, carryMention } from "./mention-edits.ts";
import { homeOf, type Passage, withoutTriplet, withTriplet } from "./passage.ts";

type Statement = TripletPhrases & Pick<Triplet, "label">;

function replaced(old: Statement, now: Statement): Decision["before"] {
  const moved = ROLES.filter((role) => spansKey(old[role]?.spans ?? []) !== spansKey(now[role]?.spans ?? []));
  const parts: string[][] = moved.map((role) => [role, old[role]?.text ?? ""]);
  if (old.label !== now.label) parts.push(["label", old.label ?? ""]);
  return parts.length > 0 ? Object.fromEntries(parts) : undefined;
}

/** The triplet with `changes`, and one more entry in its history. From then on no extractor replaces it. */
export function decided(
  triplet: Triplet,
  action: Decision["action"],
  changes: Partial<Triplet>,
  { signature }: Editor,
  suggestion = triplet.status === "suggested" ? triplet.id : undefined,
): Triplet {
  const changed = { ...triplet, ...changes };
  const history = [
    ...(triplet.history ?? []),
    { ...signature, action, suggestion, before: replaced(triplet, changed) },
  ];
  return { ...changed, provisional: undefined, history };
}

function store(passage: Passage, triplet: Triplet, editor: Editor): Passage {
  const stored = withTriplet(passage, triplet);
  return triplet.status === "accepted" ? acceptMentions(stored, triplet, editor) : stored;
}

export function setStatus(passage: Passage, triplet: Triplet, action: "accept" | "reject", editor: Editor): Passage {
  const status = action === "accept" ? "accepted" : "rejected";
  return triplet.status === status ? passage : store(passage, decided(triplet, action, { status }, editor), editor);
}

export function setAttributes(
  passage: Passage,
  triplet: Triplet,
  attributes: Triplet["attributes"],
  editor: Editor,
): Passage {
  const status = triplet.status === "suggested" ? "accepted" : triplet.status;
  return store(passage, decided(triplet, "set-attribute", { attributes, status }, editor), editor);
}

function saysTheSame(one: Statement, other: Statement, { schema }: Editor): boolean {
  if (one.label !== other.label) return false;
  if (wordsKey(one) === wordsKey(other)) return true;
  return isSymmetric(schema, one.label) && wordsKey({ ...one, head: one.tail, tail: one.head }) === wordsKey(other);
}

/** Another triplet that says the same or, failing that, an open suggestion of the same words. */
function twinOf(passage: Passage, triplet: Statement & { id?: string }, editor: Editor): Triplet | undefined {
  const others = homeOf(passage, spansOf(triplet)).triplets.filter((other) => other.id !== triplet.id);
  return (
    others.find((other) => saysTheSame(other, triplet, editor)) ??
    others.find((other) => other.provisional && wordsKey(other) === wordsKey(triplet))
  );
}

function checkComplete({ relation, label }: Statement): void {
  if (!relation && label === undefined) {
    throw new TercetError("bad-input", "A triplet needs a relation phrase or a label.");
  }
}

/** Returns the passage and the id of the triplet, which may have been there already. */
export function add(passage: Passage, statement: Statement, editor: Editor): [Passage, string] {
  checkComplete(statement);
  const twin = twinOf(passage, statement, editor);
  if (twin?.status === "accepted") return [passage, twin.id];
  const triplet = twin
    ? decided(twin, "accept", { label: statement.label, status: "accepted" }, editor)
    : decided({ id: editor.newId(), ...statement, status: "accepted", origin: "person" }, "add", {}, editor);
  return [store(passage, triplet, editor), triplet.id];
}

/** Whether some method, rather than a person or an imported dataset, stands behind these very words. */
function wasSuggested({ status, origin }: Triplet): boolean {
  return status === "suggested" || origin === "model" || origin === "rule";
}

export function remove(passage: Passage, triplet: Triplet, editor: Editor): Passage {
  return wasSuggested(triplet) ? setStatus(passage, triplet, "reject", editor) : withoutTriplet(passage, triplet.id);
}

/** Gives a triplet other words and accepts it. What was suggested stays behind as a rejected triplet. */
export function revise(
  passage: Passage,
  original: Triplet,
  action: "revise" | "swap",
  changes: Partial<Statement>,
  editor: Editor,
): Passage {
  let revised: Triplet = { ...original, ...changes, status: "accepted" };
  checkComplete(revised);
  const twin = twinOf(passage, revised, editor);
  // Merging would destroy the other triplet whenever a boundary merely passes over it, word by word.
  if (twin?.status === "accepted") throw new TercetError("bad-input", "This sentence already has that triplet.");

  let result = passage;
  let suggestion: string | undefined;
  if (!saysTheSame({ ...original, label: revised.label }, revised, editor)) {
    if (wasSuggested(original)) {
      suggestion = editor.newId();
      result = withTriplet(result, decided({ ...original, id: suggestion }, "reject", { status: "rejected" }, editor));
    }
    revised = { ...revised, origin: "person", confidence: undefined, extractor: undefined, rule: undefined };
  }
  if (twin) {
    // It takes the twin's place, so that moving on from here rejects those words again.
    revised = {
      ...revised,
      origin: twin.origin,
      confidence: twin.confidence,
      extractor: twin.extractor,
      rule: twin.rule,
    };
    result = withoutTriplet(result, twin.id);
  }
  result = store(result, decided(original, action, revised, editor, suggestion), editor);
  if (action === "swap") return result;
  result = carryMention(result, original.head, revised.head, editor);
  return carryMention(result, original.tail, revised.tail, editor);
}

const STRENGTH = { suggested: 0, rejected: 1, accepted: 2 } as const;

/** Stores a triplet whose label has changed. If another says the same now, the two become one. */
export function storeRelabelled(passage: Passage, triplet: Triplet, editor: Editor): Passage {
  checkComplete(triplet);
  const twin = twinOf(passage, triplet, editor);
  if (!twin) return store(passage, triplet, editor);
  const [weaker, stronger] = STRENGTH[twin.status] > STRENGTH[triplet.status] ? [triplet, twin] : [twin, triplet];
  const history = [...(twin.history ?? []), ...(triplet.history ?? [])].sort((a, b) => a.time.localeCompare(b.time));
  const attributes = weaker.attributes ? { ...weaker.attributes, ...stronger.attributes } : stronger.attributes;
  const merged = { ...stronger, id: triplet.id, attributes, history: history.length > 0 ? history : undefined };
  return store(withoutTriplet(passage, twin.id), merged, editor);
}
