// Short, plain sentences of kinds that the public data is poor in, filled in from patterns. They are model-labelled.
import { splitPieces } from "../../src/main/extraction/pieces.ts";
import { oneOf, type Random } from "../../src/main/nn/random.ts";
import type { Lesson } from "../../src/main/training/lessons.ts";
import { align } from "./align.ts";

const FILLERS: Readonly<Record<string, string>> = {
  person:
    "Tomas|Yuki|Farah|Greta|Kwame|Priya|Hugo|Marta Lindqvist|Chen Wei|Idris Bello|Olga Petrenko|Sam O'Neill|Dr. Haddad|Ms Varga|Jean-Luc Morel|Aiko Tanaka|Luis Ortega|Hannah Brandt",
  subject: "I|We|She|He|They|My sister|The committee|Our neighbour|The students|A local farmer|The council|Her father",
  firm: "Norvale|Kestrel Air|Brightwell|Tessera Labs|Orbit|Halden Steel|Pinecrest Bank|Vantor|Quill Press|Marlow Foods|Zenith Corp.|Lumen",
  place: "Norway|Kenya|Osaka|Lisbon|Vietnam|Quebec|New Zealand|Cairo|Mexico City|Poland|Ghana|Mumbai|Texas|Ecuador",
  role: "chairman|chief executive|president|co-founder|spokeswoman|director|coach|owner|engineer|finance chief|lawyer",
  job: "a nurse|an architect|a retired judge|a violinist|the mayor|a chemistry teacher|the team captain|a historian",
  thing:
    "the library|a new engine|the report|three boats|the stadium|an old piano|the software|the garden|a film|the clinic",
  made: "planned|repaired|painted|bought|sold|tested|restored|financed|opened|inspected|wrote about|paid for|gave away|picked up",
  went: "toured|travelled to|lived in|flew to|studied in|performed in|moved to|returned from|grew up in",
  dealt: "bought|sued|supplies|merged with|owns|competes with|invested in|took over|hired",
  tied: "works for|joined|leads|left|advises|started|resigned from|runs|manages",
  denied:
    "never joined|does not own|didn't buy|no longer works for|has not contacted|never invested in|won't sue|cannot sell",
  alone:
    "has retired|died|stepped down|disappeared|apologised|has quit|was arrested|will testify|agreed|has recovered|was fired|did not answer",
  event: "Prices|The roof|Sales|The talks|The engine|Exports|The river|The storm|Profits",
  happened: "collapsed|failed|have fallen|slowed|stopped|rose|ended|recovered",
  cause: "Drought|Caffeine|Poor sleep|Inflation|Obesity|Heavy rain|Aspirin|Noise|Exercise",
  affects: "reduces|increases|prevents|can trigger|results in|is linked to|worsens|does not affect",
  effect: "migraines|crop failure|blood pressure|anxiety|diabetes|flooding|fatigue|unemployment",
  heading:
    "Figure 12|Chapter 4|Appendix B|Contents|Further reading|Page 7 of 30|Results and discussion|March 2021|Thank you|Annual report|Section 2.1|Yes",
};

/** A sentence, then its facts as head|relation|tail. A placeholder with a digit is a different filler of that kind. */
const PATTERNS = [
  ["{person} {tied} {firm}.", "{person}|{tied}|{firm}"],
  ["{firm} {dealt} {firm2}.", "{firm}|{dealt}|{firm2}"],
  ["{subject} {made} {thing}.", "{subject}|{made}|{thing}"],
  ["{person} {denied} {firm}.", "{person}|{denied}|{firm}"],
  ["{cause} {affects} {effect}.", "{cause}|{affects}|{effect}"],
  ["{person} {alone}.", "{person}|{alone}|"],
  ["{event} {happened}.", "{event}|{happened}|"],
  ["{firm} {role} {person} {alone}.", "{person}|is|{firm} {role}", "{person}|{alone}|"],
  ["{firm} {role} {person} {went} {place}.", "{person}|is|{firm} {role}", "{person}|{went}|{place}"],
  ["{subject} met {firm} {role} {person}.", "{subject}|met|{person}", "{person}|is|{firm} {role}"],
  ["{person}, {job}, {alone}.", "{person}|is|{job}", "{person}|{alone}|"],
  ["{person}, the {role} of {firm}, {made} {thing}.", "{person}|the {role} of|{firm}", "{person}|{made}|{thing}"],
  [
    "{person} {went} {place}, {place2} and {place3}.",
    "{person}|{went}|{place}",
    "{person}|{went}|{place2}",
    "{person}|{went}|{place3}",
  ],
  ["{firm} {dealt} {firm2} and {firm3}.", "{firm}|{dealt}|{firm2}", "{firm}|{dealt}|{firm3}"],
  ["{person} {made} and {made2} {thing}.", "{person}|{made}|{thing}", "{person}|{made2}|{thing}"],
  ["{person} {tied} {firm} and {went} {place}.", "{person}|{tied}|{firm}", "{person}|{went}|{place}"],
  ["{person} {went} {place}, but {person2} {denied} {firm}.", "{person}|{went}|{place}", "{person2}|{denied}|{firm}"],
  ["{firm}, based in {place}, {dealt} {firm2}.", "{firm}|based in|{place}", "{firm}|{dealt}|{firm2}"],
  ["{heading}"],
];

export function patternLessons(count: number, random: Random): Lesson[] {
  return Array.from({ length: count }, () => {
    const chosen = new Map<string, string>();
    const draw = (kind: string): string => {
      const unused = FILLERS[kind]!.split("|").filter((filler) => !chosen.values().some((used) => used === filler));
      return oneOf(unused, random);
    };
    const [sentence = "", ...facts] = oneOf(PATTERNS, random).map((pattern) =>
      pattern.replaceAll(/\{([a-z]+)\d?\}/g, (name, kind: string) =>
        chosen.getOrInsertComputed(name, () => draw(kind)),
      ),
    );
    const piece = splitPieces(sentence.replace(/\.\.$/, "."))[0]!;
    const triplets = facts.flatMap((fact) => {
      const [head = "", relation = "", tail = ""] = fact.split("|");
      const triplet = align([relation, head, tail], piece.words);
      return triplet ? [triplet] : [];
    });
    return { piece, triplets };
  });
}
