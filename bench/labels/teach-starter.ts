// Trains the starter's predictor. Labels and types are read from their wording, in the same batch as the sentences.
import { glossFeeds, glossPiece } from "../../src/main/extraction/labelled/inputs.ts";
import { readLabels, readWords } from "../../src/main/extraction/labelled/network.ts";
import { labelGloss, typeGloss } from "../../src/main/extraction/labelled/wording.ts";
import { ADAPTER_LAYOUTS, paddedWords } from "../../src/main/extraction/word-features.ts";
import { gather } from "../../src/main/nn/indexing.ts";
import { oneOf, shuffled } from "../../src/main/nn/random.ts";
import { input, type Tensor } from "../../src/main/nn/value.ts";
import type { Weights } from "../../src/main/nn/weights.ts";
import { type Subject, teach, type Workshop } from "../../src/main/training/course.ts";
import { labelFeeds, type LabelLesson, labelLoss } from "../../src/main/training/labelled/lessons.ts";
import { SLOTS, type Syllabus, TYPE_NAMES } from "./syllabus.ts";

const COURSE = { epochs: 1, rate: 1.5e-3, decay: 0.05, batchWords: 500, adapters: true };

function rows(first: number, count: number): Tensor<Int32Array> {
  return { shape: [count], data: new Int32Array(count).map((_, index) => first + index) };
}

export async function teachStarter(
  start: Weights,
  syllabus: Syllabus,
  epochs: number,
  workshop: Workshop,
  onStep: (fraction: number, loss: number) => void,
): Promise<Weights> {
  const { random } = workshop;
  const subject: Subject<LabelLesson> = {
    adapters: ADAPTER_LAYOUTS.labelled,
    loss(parameter, features) {
      const words = readWords(parameter, features);
      const vectors = readLabels(parameter, gather(words, input("glossRows", ["labels"], "int32")));
      return labelLoss(parameter, gather(words, input("lessonRows", ["lessons"], "int32")), vectors);
    },
    batch(lessons) {
      const used = lessons.flatMap(({ right, wrong }) => [...right, ...wrong].map(({ label }) => label));
      const [labels, types] = [shuffled([...new Set(used)], random), Object.keys(TYPE_NAMES)];
      const glosses = [
        ...labels.map((label) => labelGloss(syllabus.wordingOf(label))),
        ...types.map((type) => typeGloss({ name: oneOf(TYPE_NAMES[type]!, random) })),
      ];
      const pieces = [...lessons.map(({ piece }) => piece), ...glosses.map(glossPiece)];
      const words = paddedWords(pieces);
      const feeds = {
        ...labelFeeds(lessons, { labels, types }, words, Math.min(words ** 2, SLOTS)),
        ...glossFeeds(glosses, words),
        lessonRows: rows(0, lessons.length),
        glossRows: rows(lessons.length, glosses.length),
      };
      return { pieces, feeds };
    },
  };
  return teach(subject, start, syllabus.draw(epochs), COURSE, workshop, onStep);
}
