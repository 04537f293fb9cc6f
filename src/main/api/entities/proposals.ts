import type { MergeProposal } from "../../../shared/contract/entities.ts";
import type { Entity } from "../../../shared/entity.ts";
import { fold } from "../../../shared/fold.ts";
import type { Located, Snapshot } from "../../project/snapshot.ts";
import { type ProperName, properNameOf, shortens } from "../../text/names.ts";
import { nearbyMentions, type NearbyMention } from "./nearby.ts";

/** In a very long document, only this many sentences on each side are compared. */
const REACH = 200;

/** The mentions that are spelled alike. */
interface Spelling {
  readonly name: ProperName;
  readonly mentions: readonly NearbyMention[];
}

function isShortFor(short: Spelling, full: Spelling): boolean {
  const types = new Set([...short.mentions, ...full.mentions].flatMap(({ type }) => type ?? []));
  return types.size <= 1 && shortens(short.name, full.name);
}

export async function mergeProposals(snapshot: Snapshot, around: Located): Promise<MergeProposal[]> {
  const reach = { before: REACH, after: REACH };
  const mentions = await nearbyMentions(snapshot, around, reach, ({ status }) => status === "accepted");
  const spellings = [...Map.groupBy(mentions, ({ view, type }) => `${view.text}\0${type}`).values()]
    .flatMap((alike) => {
      const name = properNameOf(alike[0]!.view.text);
      return name ? { name, mentions: alike } : [];
    })
    .sort(
      (a, b) => b.name.words.length - a.name.words.length || b.name.words.join().length - a.name.words.join().length,
    );

  // The fullest names come first and each starts a group. A shorter one joins a group only if no other fits too.
  const groups: Spelling[][] = [];
  for (const spelling of spellings) {
    const fitting = groups.filter(([full]) => isShortFor(spelling, full!));
    if (fitting.length === 0) groups.push([spelling]);
    else if (fitting.length === 1) fitting[0]!.push(spelling);
  }
  const entities = Map.groupBy(snapshot.state.entities.values(), ({ name }) => fold(name));
  return groups.flatMap((group) => proposalOf(withoutRivals(group), entities));
}

/** With both a "Mr Prado" and a "Ms Prado" about, no short form is sure to mean "Ines Prado". */
function withoutRivals(group: readonly Spelling[]): readonly Spelling[] {
  const genders = new Set(group.flatMap(({ name }) => name.gender ?? []));
  return genders.size > 1 ? group.slice(0, 1) : group;
}

function proposalOf(group: readonly Spelling[], entitiesByName: ReadonlyMap<string, Entity[]>): MergeProposal[] {
  const members = group.flatMap(({ mentions }) => mentions);
  const views = members.map(({ view }) => view).sort((a, b) => a.spans[0]![0] - b.spans[0]![0]);
  const name = members[0]!.view.text;
  const linked = [...new Set(views.flatMap(({ entity }) => entity ?? []))];
  const types = new Set(members.flatMap(({ type }) => type ?? []));
  // Mentions that a person has given different entities or types are namesakes.
  if (linked.length > 1 || types.size > 1 || views.every(({ entity }) => entity)) return [];
  const candidates = linked.length > 0 ? linked : (entitiesByName.get(fold(name)) ?? []);
  const entity = candidates.length === 1 ? candidates[0] : undefined;
  return entity || views.length > 1 ? [{ name: entity?.name ?? name, mentions: views, entity }] : [];
}
