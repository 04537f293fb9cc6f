// Makes a project of made-up sentences: node bench/core/large-project.ts FOLDER SENTENCES
import { Readable } from "node:stream";
import { importInputs } from "../../src/main/api/import/import.ts";
import { Workspace } from "../../src/main/api/workspace.ts";
import type { DocumentRecord, TripletRecord } from "../../src/main/formats/jsonl-record.ts";
import { oneOf, type Random, seededRandom } from "../../src/main/nn/random.ts";
import { Project } from "../../src/main/project/project.ts";
import type { Span } from "../../src/shared/span.ts";

const FIRST_DOCUMENT = 2000;
const OTHER_DOCUMENTS = 20;

const SYLLABLES = "ba del fi gor han ka lu mir no pra ril sa tor vé wen zo".split(" ");
const LABELS = {
  founded: "founder of",
  joined: "employer",
  "invested in": "investor",
  advises: "adviser",
  left: "former employer",
};

export function nameOf(syllables: number, random: Random): string {
  const word = Array.from({ length: syllables }, () => oneOf(SYLLABLES, random)).join("");
  return word[0]!.toUpperCase() + word.slice(1);
}

/** Three triplets to a sentence. Those of a reviewed document are accepted and have a history; the rest are suggested. */
function documentOf(index: number, sentences: number, random: Random): DocumentRecord {
  const reviewed = index % 2 === 1;
  const triplets: TripletRecord[] = [];
  let text = "";

  function write(words: string): { spans: Span[] } {
    text += `${words} `;
    return { spans: [[text.length - words.length - 1, text.length - 1]] };
  }

  function relate(head: { spans: Span[] }, verb: string, object: string, label?: string): { spans: Span[] } {
    const [relation, tail] = [write(verb), write(object)];
    const status = reviewed ? "accepted" : "suggested";
    const history = reviewed
      ? [{ annotator: "generator", time: "2026-01-01T00:00:00.000Z", action: "accept" as const }]
      : undefined;
    triplets.push({
      head,
      relation,
      tail,
      label,
      status,
      origin: "model",
      confidence: Math.round(random() * 1e4) / 1e4,
      history,
    });
    return tail;
  }

  for (let sentence = 0; sentence < sentences; sentence++) {
    write(`In the spring of ${1950 + Math.floor(random() * 75)},`);
    const person = write(`${nameOf(2, random)} ${nameOf(2, random)}`);
    const [verb, label] = oneOf(Object.entries(LABELS), random);
    const company = relate(person, verb, `${nameOf(3, random)} Works`, label);
    write("which");
    relate(company, "is based in", nameOf(3, random));
    write("and some years later");
    relate(person, "moved to", nameOf(3, random));
    write("with the family.");
  }
  return { id: `report-${index}`, text, metadata: { desk: `desk ${index % 10}` }, reviewed, triplets };
}

function* linesOf(sentences: number): Generator<Buffer> {
  const random = seededRandom(1);
  for (let index = 0, left = sentences; left > 0; index++) {
    const count = Math.min(left, index === 0 ? FIRST_DOCUMENT : OTHER_DOCUMENTS);
    yield Buffer.from(`${JSON.stringify(documentOf(index, count, random))}\n`);
    left -= count;
  }
}

/** The first document, "report-0", has 2,000 sentences and the others 20. Every second one is reviewed. */
export async function makeLargeProject(folder: string, sentences: number): Promise<void> {
  await using project = await Project.create(folder);
  const input = { name: "generated", place: "generated", size: 0, open: () => Readable.from(linesOf(sentences)) };
  await importInputs(new Workspace(project), [input], { format: "jsonl" }, {});
  // The timings are of open suggestions, and start their own retraining.
  const extractors = { ...project.state.settings.extractors, kind: "open", automatic: false } as const;
  await new Workspace(project).edit((draft) => draft.putSettings({ extractors }));
}

if (import.meta.main) await makeLargeProject(process.argv[2]!, Number(process.argv[3]));
