import type { MentionKey, MentionView } from "../../../shared/contract/entities.ts";
import { chosenPhrase } from "../../../shared/edits/passage.ts";
import { fold } from "../../../shared/fold.ts";
import { extentOf } from "../../../shared/phrase.ts";
import type { Snapshot } from "../../project/snapshot.ts";
import { type Gender, genderOfPronoun, isPronoun, properNameOf } from "../../text/names.ts";
import { nearbyMentions, type NearbyMention } from "./nearby.ts";

const SENTENCES_BACK = 10;
const MAX_CANDIDATES = 9;

/** Higher for a mention that is near, a head and a name, and that agrees with the pronoun. */
function salience({ view, type, isHead, distance }: NearbyMention, gender: Gender | undefined): number {
  const name = properNameOf(view.text);
  const own = name ? name.gender : genderOfPronoun(view.text);
  const wantsPerson = gender === "female" || gender === "male";
  let score = -distance + (isHead ? 1.5 : 0) + (view.entity ? 0.5 : 0);
  if (name) score += wantsPerson ? 3 : 1;
  if (gender && own) score += own === gender ? 2 : -10;
  if (type && gender && gender !== "plural") score += /^(per|person|human)$/i.test(type) === wantsPerson ? 2 : -10;
  return score;
}

export async function antecedentsOf(snapshot: Snapshot, { sentence, spans }: MentionKey): Promise<MentionView[]> {
  const located = await snapshot.locate(sentence);
  const passage = (await snapshot.passage(located, spans)).map((other) => other.sentence);
  const gender = genderOfPronoun(chosenPhrase(passage, spans).text);
  const reach = { before: SENTENCES_BACK, after: 0 };
  const ranked = (await nearbyMentions(snapshot, located, reach, ({ status }) => status !== "rejected"))
    .filter(({ view }) => extentOf(view.spans)[1] <= extentOf(spans)[0] && (view.entity || !isPronoun(view.text)))
    .sort((a, b) => salience(b, gender) - salience(a, gender));
  const byThing = Map.groupBy(ranked, ({ view }) => view.entity ?? fold(view.text));
  return Array.from(byThing.values(), ([best]) => best!.view).slice(0, MAX_CANDIDATES);
}
