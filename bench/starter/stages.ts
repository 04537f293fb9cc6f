// The stages of an open starter; resources/starter/README.md describes them.
import { join } from "node:path";
import { emptySelection, openRules } from "../../src/main/extraction/candidates.ts";
import type { ExtractorHeader } from "../../src/main/extraction/extractor-file.ts";
import { compileExtractor, type Extractor, withPools } from "../../src/main/extraction/extractor.ts";
import { searchSets } from "../../src/main/extraction/set-search.ts";
import { DEBERTA, MULTILINGUAL } from "../../src/main/models/catalog.ts";
import { type Random, shuffled } from "../../src/main/nn/random.ts";
import type { Weights } from "../../src/main/nn/weights.ts";
import type { Course } from "../../src/main/training/course.ts";
import type { Lesson } from "../../src/main/training/lessons.ts";
import { chosenTriplets, exerciseOf } from "../../src/main/training/rehearsal.ts";
import { teachPredictor } from "../../src/main/training/teach-predictor.ts";
import { carbScorer } from "../carb/score.ts";
import { alignedLessons, learnFromSearch, type Studio, teachSearch, withTunedCost } from "../method/recipe.ts";
import type { Scorer, Trial } from "../method/table.ts";
import { inCarbStyle } from "./conventions.ts";
import { type CarbExercise, readCarb, readCycleOie } from "./data.ts";
import { patternLessons } from "./patterns.ts";
import { withVariations } from "./variations.ts";

/** On CaRB dev, the top three layers add nothing. */
export const HEADERS = {
  open: { kind: "open", encoder: DEBERTA, layers: 9 },
  fast: { kind: "open", encoder: DEBERTA, layers: 4 },
  multilingual: { kind: "open", encoder: MULTILINGUAL, layers: 8 },
} as const satisfies Record<string, ExtractorHeader>;

/** Adapters in the encoder gave the search no gain on CaRB dev, at three times the training time. */
export const ON_MACHINE_MADE: Course = { epochs: 2, rate: 1.5e-3, decay: 0.05, batchWords: 480, adapters: false };
const ON_LSOIE: Course = { ...ON_MACHINE_MADE, epochs: 3, rate: 1e-3 };
const ON_CARB: Course = { ...ON_MACHINE_MADE, epochs: 3, rate: 8e-4 };
const ON_SEARCH: Course = { ...ON_CARB, epochs: 1, rate: 3e-4 };
const AS_STUDENT: Course = { ...ON_MACHINE_MADE, rate: 1e-3 };
const TEACHING_PLAYS = 16;
const FOLDS = 3;
/** One of LSOIE's sentences in so many is kept for the simulator of the extractor that never sees CaRB. */
const KEPT = 16;

/** An extractor, and the trials on CaRB dev that stand for it. */
export interface Trained {
  readonly extractor: Extractor;
  readonly trials: readonly Trial[];
}

/** A predictor, and the part of CaRB dev that it has not seen. */
interface Fold {
  readonly predictor: Weights;
  readonly unseen: readonly CarbExercise[];
}

export class Stages {
  readonly dev: CarbExercise[];
  readonly #studio: Studio;
  readonly #lsoie: Lesson[];
  readonly #kept: Lesson[];
  readonly #imojie: Lesson[];

  constructor(data: string, studio: Studio) {
    const lsoie = readCycleOie(data, "lsoie-examples.tsv").map(inCarbStyle);
    this.#studio = studio;
    this.#lsoie = lsoie.filter((_, index) => index % KEPT > 0);
    this.#kept = lsoie.filter((_, index) => index % KEPT === 0);
    this.#imojie = readCycleOie(data, "imojie-4586.tsv").map(inCarbStyle);
    this.dev = readCarb(join(data, "carb", "dev.tsv"));
  }

  get #machineMade(): Lesson[] {
    return [...this.#lsoie, ...this.#imojie];
  }

  get score(): Scorer {
    return carbScorer(this.dev.flatMap(({ tuples }) => tuples));
  }

  /** CaRB dev chooses its cost of a triplet, and trains nothing. */
  async withoutCarb(): Promise<Trained> {
    const predictor = await this.#pretrained();
    const search = await this.#studio.stage("search-without-carb", (workshop) =>
      teachSearch([{ predictor, unseen: this.#kept.map(exerciseOf) }], workshop),
    );
    return this.#trained("without-carb", predictor, search, [{ predictor, unseen: this.dev }]);
  }

  /** Tuned on CaRB dev. */
  async teacher(): Promise<Trained> {
    const { folds, search } = await this.#teachers();
    return this.#trained("teacher", (await this.#tuned("final", this.dev)).searched, search, folds);
  }

  /** Taught by that teacher's search. `unsearched` is the predictor before it learned anything from a search. */
  async student(): Promise<Trained & { unsearched: Extractor }> {
    const { folds: teachers, search: teaching } = await this.#teachers();
    const studentOf = async (name: string, teacher: Weights): Promise<Weights> => {
      const pretrained = await this.#pretrained();
      return this.#studio.stage(`${name}-student`, async (workshop) => {
        const lessons = await this.lessonsFrom(await this.#compile(teaching, teacher), workshop.random);
        return teachPredictor(pretrained, lessons, AS_STUDENT, workshop);
      });
    };
    const students = await Array.fromAsync(teachers, async ({ predictor, unseen }, fold) => ({
      predictor: await studentOf(`fold${fold}`, predictor),
      unseen,
    }));
    const { aligned, searched } = await this.#tuned("final", this.dev);
    const [student, search] = [await studentOf("final", searched), await this.#searchFor("search", students)];
    const trained = await this.#trained("with-carb", student, search, students);
    return { ...trained, unsearched: await this.#compile(teaching, aligned) };
  }

  /** What the teacher's search finds in the sentences that have no gold. */
  async lessonsFrom(teacher: Extractor, random: Random): Promise<Lesson[]> {
    const rules = openRules(teacher.simulator.gains, teacher.simulator.cost);
    const lessons = await withPools(teacher, this.#machineMade, TEACHING_PLAYS, async (pools) => {
      const rankings = await searchSets(pools.map(emptySelection), rules);
      return rankings.map((ranking, index) => ({ piece: pools[index]!.piece, triplets: chosenTriplets(ranking) }));
    });
    return withVariations([...lessons, ...patternLessons(500, random)], random);
  }

  async #teachers(): Promise<{ folds: Fold[]; search: Weights }> {
    const folds = await Array.fromAsync({ length: FOLDS }, async (_, fold) => {
      const seen = this.dev.filter((_exercise, index) => index % FOLDS !== fold);
      const unseen = this.dev.filter((_exercise, index) => index % FOLDS === fold);
      return { predictor: (await this.#tuned(`fold${fold}`, seen)).searched, unseen };
    });
    return { folds, search: await this.#searchFor("teaching", folds) };
  }

  #searchFor(name: string, folds: readonly Fold[]): Promise<Weights> {
    return this.#studio.stage(name, (workshop) => {
      const sets = folds.map(({ predictor, unseen }) => ({
        predictor,
        unseen: [...unseen, ...patternLessons(30, workshop.random).map(exerciseOf)],
      }));
      return teachSearch(sets, workshop);
    });
  }

  async #pretrained(): Promise<Weights> {
    const first = await this.#studio.stage("machine-made", (workshop) =>
      teachPredictor(new Map(), this.#machineMade, ON_MACHINE_MADE, workshop),
    );
    return this.#studio.stage("lsoie", (workshop) => {
      const lessons = withVariations([...this.#lsoie, ...patternLessons(500, workshop.random)], workshop.random);
      return teachPredictor(first, lessons, ON_LSOIE, workshop);
    });
  }

  async #tuned(name: string, exercises: readonly CarbExercise[]): Promise<Record<"aligned" | "searched", Weights>> {
    const pretrained = await this.#pretrained();
    const replay = (random: Random): Lesson[] =>
      withVariations([...shuffled(this.#lsoie, random).slice(0, 50), ...patternLessons(100, random)], random);
    const aligned = await this.#studio.stage(`${name}-aligned`, (workshop) =>
      teachPredictor(pretrained, [...alignedLessons(exercises), ...replay(workshop.random)], ON_CARB, workshop),
    );
    const searched = await this.#studio.stage(`${name}-searched`, (workshop) =>
      learnFromSearch(aligned, exercises, replay(workshop.random), ON_SEARCH, workshop),
    );
    return { aligned, searched };
  }

  async #trained(name: string, predictor: Weights, search: Weights, sets: readonly Fold[]): Promise<Trained> {
    const trialsWith = (weights: Weights): Promise<Trial[]> =>
      Array.fromAsync(sets, async (set) => ({
        extractor: await this.#compile(weights, set.predictor),
        texts: set.unseen.map(({ sentence }) => sentence),
      }));
    // Plain F1 alone would reward leaving lists unsplit, and its best threshold is not known in use.
    const balanced: Scorer = (texts, found) => {
      const figures = this.score(texts, found);
      return { F1: figures["F1 as printed"]! + figures["one-to-one F1"]! };
    };
    const costed = await this.#studio.stage(`cost-${name}`, async () =>
      withTunedCost(search, await trialsWith(search), balanced),
    );
    return { extractor: await this.#compile(costed, predictor), trials: await trialsWith(costed) };
  }

  #compile(search: Weights, predictor: Weights): Promise<Extractor> {
    return compileExtractor(new Map([...search, ...predictor]), this.#studio.features, this.#studio.runtime);
  }
}
