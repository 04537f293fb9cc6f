import { expect, test } from "vitest";
import { finish } from "../../shared/contract/job.ts";
import type { DocumentRecord } from "../formats/jsonl-record.ts";
import { readExtractorHeader } from "../extraction/extractor-file.ts";
import { DEBERTA, MULTILINGUAL } from "../models/catalog.ts";
import { encodersNeeded } from "../model-process/encoders-needed.ts";
import { paths } from "../paths.ts";
import { extractorName, pathIn } from "../project/layout.ts";
import { at, shown, TestCore, tripletIn } from "./test-core.ts";

const PEOPLE = ["王老师", "李医生", "张经理", "刘教授", "陈律师", "赵主任"];
const PLACES = ["北京", "上海", "广州", "南京", "成都", "天津"];
const TIMES = ["昨天", "今年", "后来"];
const UNSEEN = "去年，周先生从杭州出发。";

/** The relation follows the tail, which no English sentence taught. */
const DEPARTURES = PEOPLE.flatMap((person, index) =>
  TIMES.map((time, turn): DocumentRecord => {
    const place = PLACES[(index + turn) % PLACES.length]!;
    const text = `${time}，${person}从${place}出发。`;
    return { text, reviewed: true, triplets: [tripletIn(text, `${person}|出发|${place}`)] };
  }),
);

async function project(...documents: (string | DocumentRecord)[]) {
  const core = await TestCore.with(...documents);
  await core.client.training.configure({ automatic: false, multilingual: true });
  const extractors = async () => (await core.client.projects.current())!.extractors;
  const suggested = async () => {
    await finish(core.client.suggestions.all({}));
    return shown(await core.sentence(0));
  };
  return { core, training: core.client.training, extractors, suggested };
}

test("open extraction downloads only its own encoder, and labels need the English one too", async () => {
  const { multilingual, labelled } = paths.starters;
  const labelSet = { labels: [], types: [] };
  const encoder = `${MULTILINGUAL.repository}@${MULTILINGUAL.commit}`;
  const needed = async (...job: Parameters<typeof encodersNeeded>) => [...(await encodersNeeded(...job))];
  expect(await needed("extract", { extractor: multilingual, sentences: [], plays: 0 })).toEqual([MULTILINGUAL]);
  expect(await needed("extractLabelled", { extractor: labelled, labelSet, sentences: [] })).toEqual([DEBERTA]);
  const request = { labelSet, sentences: [], current: labelled, out: "", thorough: false, encoder };
  expect(await needed("retrainLabelled", request)).toEqual([DEBERTA, MULTILINGUAL]);
});

test("a change of encoder renews the suggestions and keeps the decisions", async () => {
  const { core, training, suggested } = await project("Acme收购了青松公司。", DEPARTURES[0]!);
  expect(await suggested()).toContain("suggested Acme|收购了|青松公司");
  await training.configure({ multilingual: false });
  expect(await core.sentence(0)).toMatchObject({ pending: true });
  await training.configure({ multilingual: true });
  await core.reopen();
  expect(await core.sentence(0)).toMatchObject({ pending: false });
  expect(shown(await core.sentence(1))).toEqual(["accepted 王老师|出发|北京"]);
});

test.each([false, true])("retraining learns from Chinese decisions, thoroughly: %s", async (thorough) => {
  const { core, training, extractors, suggested } = await project(UNSEEN, ...DEPARTURES);
  const wanted = "suggested 周先生|出发|杭州";
  expect(await suggested()).not.toContain(wanted);
  expect(await finish(training.retrain({ thorough }))).toMatchObject({ id: "v1", multilingual: true });
  expect(await suggested()).toContain(wanted);

  await training.configure({ multilingual: false });
  expect(await extractors()).toMatchObject({ current: "starter" });
  await training.configure({ multilingual: true });
  expect(await extractors()).toMatchObject({ current: "v1" });
  await training.configure({ multilingual: false });
  await core.client.training.restore({ version: "v1" });
  expect(await extractors()).toMatchObject({ current: "v1", multilingual: true });
});

test("a labelled version trains on the multilingual encoder", async () => {
  const labelled = DEPARTURES.map((document) => ({
    ...document,
    triplets: document.triplets!.map(({ head, tail }) => ({ head, tail, label: "出发地" })),
  }));
  const { core, training, suggested } = await project(UNSEEN, ...labelled);
  expect(await finish(training.retrain({}))).toMatchObject({ kind: "labelled", multilingual: true });
  const header = await readExtractorHeader(pathIn(core.folder, "extractors", extractorName("v1")));
  expect(header.encoder).toBe(MULTILINGUAL);
  expect(await suggested()).toContain("suggested 周先生||杭州 出发地");
});

test("Chinese text is searched, and a discontinuous phrase goes out and comes back without spaces", async () => {
  const text = "本县以农业为主。";
  const relation = { spans: [...at(text, "以"), ...at(text, "为主")] };
  const core = await TestCore.with(
    { text, triplets: [{ ...tripletIn(text, "本县|以|农业"), relation }] },
    "今天下雨。",
  );
  expect((await core.sentences({ text: "农业" })).flatMap(shown)).toEqual(["accepted 本县|以为主|农业"]);

  const file = new File([`${text}\t以为主\t本县\t农业\n`], "facts.tsv");
  const other = await TestCore.with("今天下雨。");
  await finish(other.client.documents.import({ sources: [{ kind: "file", file }], format: "carb" }));
  expect((await other.sentence(1)).triplets).toMatchObject([{ relation: { text: "以为主", ...relation } }]);
});
