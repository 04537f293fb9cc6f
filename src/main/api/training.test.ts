import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { finish } from "../../shared/contract/job.ts";
import type { ExtractorVersion } from "../../shared/extractor-version.ts";
import { Project } from "../project/project.ts";
import { EMPTY_CATALOG, type State } from "../project/state.ts";
import { testFolder } from "../project/test-folder.ts";
import { basisOf } from "./retrain.ts";
import { at, TestCore } from "./test-core.ts";
import { CODE, goldDocument, goldDocuments } from "./test-labels.ts";
import { isRetrainingDue } from "./trainer.ts";
import { restoreVersion, withVersion } from "./versions.ts";
import { Workspace } from "./workspace.ts";

function version(id: string, rest: Partial<ExtractorVersion> = {}): ExtractorVersion {
  return {
    id,
    time: "",
    thorough: false,
    outcome: "unmeasured",
    trainedSentences: 0,
    heldOutSentences: 0,
    seconds: 0,
    ...rest,
  };
}

async function manually(...documents: Parameters<typeof TestCore.with>) {
  const core = new TestCore();
  await core.client.projects.create({ folder: core.folder });
  await core.client.training.configure({ automatic: false });
  await core.import(...documents);
  return core;
}

test("the tenth review starts a retraining that teaches a new label, outside the undo history, until a purge", async () => {
  const core = await TestCore.with(...goldDocuments(0, 9), "It rained.", goldDocument(11).text);
  const extractors = async () => (await core.client.projects.current())!.extractors;
  await core.apply(9, { kind: "flag", flagged: true });
  const events = await core.client.events();
  expect((await events.next()).value).toMatchObject({ summary: { extractors: { made: 0 } } });

  await core.apply(9, { kind: "review", accept: [], reject: [] });
  const states: string[] = [];
  for await (const event of events) if (event.kind === "training" && states.push(event.state) === 2) break;
  expect(states).toEqual(["running", "idle"]);
  expect(await core.client.projects.current()).toMatchObject({
    undo: "Review a sentence",
    extractors: {
      current: "starter",
      currentLabelled: "v1",
      versions: [{ kind: "labelled", automatic: true, trainedSentences: 10 }],
    },
  });
  const { key: sentence, text } = await core.sentence(10);
  const pair = { sentence, head: at(text, "Ivo Petrov")[0], tail: at(text, "Lisbon")[0] };
  const belief = async () =>
    (await core.client.suggestions.complete(pair)).find(
      ({ label, head }) => label === CODE && head.text === "Ivo Petrov",
    )?.confidence ?? 0;
  const taught = await belief();
  await core.client.training.restore({ version: "starter" });
  expect(taught).toBeGreaterThan(2 * (await belief()));
  await core.client.training.restore({ version: "v1" });

  await core.client.training.configure({ automatic: false });
  await core.client.edits.undo();
  expect(await extractors()).toMatchObject({ currentLabelled: "v1", automatic: false });
  writeFileSync(join(core.folder, "extractors", "trial.safetensors"), "left by a crash");
  await finish(core.client.documents.purge({ document: (await core.sentence()).document }));
  expect(readdirSync(join(core.folder, "extractors"))).toEqual([]);
  expect((await extractors()).currentLabelled).toBeUndefined();
});

test("a retraining is due after a fifth more sentences, from 10 to 100, 20 examples, or a renaming", () => {
  function stateWith(reviewed: number, label: string, since?: number, kept = 0): State {
    const shards = [{ counts: { documents: 1, sentences: 9999, reviewed, accepted: 0, suggested: 0, rejected: 0 } }];
    const { extractors, schema } = EMPTY_CATALOG;
    const made = since === undefined ? undefined : version("v1", basisOf(stateWith(since, "a")));
    const settings = {
      schema: { ...schema, labels: [{ name: label }] },
      extractors: made ? withVersion(extractors, made, true) : extractors,
    };
    const examples = new Map(Array.from({ length: kept }, (_, id) => [id, { label, verdict: "kept" }]));
    return { shards, settings, examples } as unknown as State;
  }
  const firstDue = (since?: number) =>
    Array.from({ length: 200 }).findIndex((_, more) => isRetrainingDue(stateWith((since ?? 0) + more, "a", since)));
  expect([undefined, 20, 200, 5000].map(firstDue)).toEqual([10, 10, 40, 100]);
  expect([19, 20].map((kept) => isRetrainingDue(stateWith(20, "a", 20, kept)))).toEqual([false, true]);
  expect(isRetrainingDue(stateWith(20, "b", 20))).toBe(true);
  expect(isRetrainingDue(stateWith(20, "b", 20), basisOf(stateWith(20, "b")))).toBe(false);
});

test("only five automatic versions stay on disk, besides those that are in use, restored or asked for", async () => {
  const workspace = new Workspace(await Project.create(testFolder()));
  const folder = join(workspace.project.folder, "extractors");
  for (let number = 1; number <= 11; number++) {
    writeFileSync(join(folder, `v${number}.safetensors`), "");
    const made = version(`v${number}`, { automatic: number === 1 || number === 11 ? undefined : true });
    // The last is still being trained.
    if (number === 11) break;
    await workspace.edit((draft) => {
      draft.putSettings({ extractors: withVersion(draft.state.settings.extractors, made, number <= 4) });
      if (number === 2) restoreVersion(draft, "v2");
    });
  }
  await workspace.close();
  const kept = [1, 2, 4, 6, 7, 8, 9, 10].map((number) => `v${number}`);
  expect(workspace.summary.extractors.versions.map(({ id }) => id)).toEqual(kept);
  expect(readdirSync(folder).sort()).toEqual([...kept, "v11"].map((id) => `${id}.safetensors`).sort());
});

test("audited sentences get no suggestions, are signed as blind, and score the extractor without teaching it", async () => {
  const core = await manually(goldDocument(0), goldDocument(3).text, goldDocument(6).text);
  await finish(core.client.suggestions.all({}));
  await core.apply(2, { kind: "reject", triplet: (await core.sentence(2)).triplets[0]!.id });
  expect((await core.client.training.drawAudit({ count: 30 })).summary.undo).toBe(
    "Draw a sentence for the blind audit",
  );
  await finish(core.client.suggestions.all({}));
  const drawn = await core.sentence(1);
  expect(drawn).toMatchObject({ audit: true, pending: false, triplets: [] });
  await expect(core.client.suggestions.explored({ sentence: drawn.key })).rejects.toThrow("blind audit");

  const [{ head, tail, label }] = goldDocument(3).triplets as [(typeof drawn.triplets)[number]];
  await core.apply(1, { kind: "add", head: head.spans, relation: null, tail: tail.spans, label });
  expect((await core.apply(1, { kind: "review", accept: [], reject: [] })).sentences[0]!.reviewed!.blind).toBe(true);
  expect(await finish(core.client.training.audit())).toMatchObject({
    drawn: 1,
    sentences: 1,
    accepted: 1,
    scores: { f1: 1 },
  });
  expect(await finish(core.client.training.assess({ version: "starter" }))).toMatchObject({ sentences: 1 });
  expect(await finish(core.client.training.retrain({}))).toMatchObject({ trainedSentences: 2 });
  expect(await finish(core.client.training.assess({ version: "v1" }))).toMatchObject({ sentences: 0 });
});

test("a planted mistake is the likeliest, and the learning curve rises without making a version", async () => {
  const planted = goldDocument(60);
  const core = await manually(...goldDocuments(0, 60), {
    ...planted,
    triplets: [{ ...planted.triplets[0]!, label: "place of birth" }],
  });
  const { mistakes } = await finish(core.client.training.crossCheck());
  expect(mistakes[0]).toMatchObject({
    sentence: (await core.sentence(60)).key,
    kind: "label",
    found: { label: "employer" },
  });

  const { points } = await finish(core.client.training.curve());
  expect(points.at(-1)!.scores.f1).toBeGreaterThan(points[0]!.scores.f1);
  expect(readdirSync(join(core.folder, "extractors"))).toEqual([]);
  expect((await core.client.projects.current())!.extractors.made).toBe(0);
});
