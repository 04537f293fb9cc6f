// The starter's training data, from the public files that its card credits.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Piece, splitPieces, toOffsets } from "../../src/main/extraction/pieces.ts";
import { keyOf, type WordTriplet } from "../../src/main/extraction/word-triplet.ts";
import { type CarbTuple, parseCarb, toCarb } from "../../src/main/formats/carb.ts";
import { scorePair, sentenceKey, twoArguments } from "../../src/main/training/carb-score.ts";
import { harmonicMean } from "../../src/main/training/pairing.ts";
import type { Exercise } from "../../src/main/training/rehearsal.ts";
import type { Lesson } from "../../src/main/training/lessons.ts";
import { align, type Fact } from "./align.ts";

export interface CarbExercise extends Exercise {
  readonly sentence: string;
  readonly tuples: readonly CarbTuple[];
  /** The gold tuples, aligned with spans. */
  readonly aligned: readonly WordTriplet[];
}

function onlyPiece(sentence: string): Piece | undefined {
  const pieces = splitPieces(sentence);
  return pieces.length === 1 ? pieces[0] : undefined;
}

function alignAll(facts: readonly Fact[], piece: Piece): WordTriplet[] {
  const triplets = facts.map((fact) => align(fact, piece.words)).filter((triplet) => triplet !== undefined);
  return [...new Map(triplets.map((triplet) => [keyOf(triplet), triplet])).values()];
}

/** A file of CycleOIE's model-labelled sentences, less any that CaRB holds. */
export function readCycleOie(folder: string, file: string): (Lesson & { sentence: string })[] {
  const lines = (name: string): string[] => readFileSync(join(folder, name), "utf8").trim().split("\n");
  const key = (sentence: string): string => sentenceKey(sentence).toLowerCase();
  const benchmark = new Set([...lines("carb/dev.txt"), ...lines("carb/test.txt")].map(key));

  return lines(`cycleoie/${file}`)
    .slice(1)
    .flatMap((line) => {
      const [sentence = "", target = ""] = line.split("\t");
      const piece = onlyPiece(sentence);
      if (!piece || benchmark.has(key(sentence))) return [];
      const facts = target.split("<then>").map((fact): Fact => {
        const slot = (name: string): string => new RegExp(`${name} <is>(.*?)(?:<and>|$)`).exec(fact)?.[1]?.trim() ?? "";
        return [slot("relation"), slot("subject"), slot("object")];
      });
      const triplets = alignAll(facts, piece);
      return triplets.length > 0 ? [{ sentence, piece, triplets }] : [];
    });
}

/** The gold of a CaRB split. A candidate's similarity to a tuple is the F1 of the benchmark's pair score. */
export function readCarb(file: string): CarbExercise[] {
  const groups = Map.groupBy(
    parseCarb(readFileSync(file, "utf8").split("\n"), "gold", file),
    ({ sentence }) => sentence,
  );
  return [...groups].flatMap(([sentence, tuples]) => {
    const piece = onlyPiece(sentence);
    if (!piece) return [];
    const facts = tuples.map((tuple): Fact => {
      const [head = "", tail = ""] = twoArguments(tuple.arguments).map((text) => text.replaceAll(/\b[TL]: /g, ""));
      return [tuple.relation, head, tail];
    });
    const gold = tuples.map(
      (tuple) => (candidate: WordTriplet) =>
        harmonicMean(...scorePair(tuple, toCarb(sentence, toOffsets(piece, candidate), 1))),
    );
    return [{ sentence, tuples, piece, gold, aligned: alignAll(facts, piece) }];
  });
}
