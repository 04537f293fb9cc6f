import type { Client } from "../../shared/contract/index.ts";
import type { DocumentRecord } from "../formats/jsonl-record.ts";
import { Project } from "../project/project.ts";
import { addRules } from "./rules/store.ts";
import { TestCore, tripletIn } from "./test-core.ts";
import { Workspace } from "./workspace.ts";

export function stating(text: string, ...triplets: [words: string, rest?: object][]): DocumentRecord {
  const records = triplets.map(([words, rest]) => tripletIn(text, words, rest));
  return {
    text,
    reviewed: true,
    triplets: records.map((each) => (each.relation!.spans!.length > 0 ? each : { ...each, relation: undefined })),
  };
}

interface WithRules {
  readonly core: TestCore;
  readonly ids: string[];
  readonly judge: (status: "approved" | "open" | "rejected") => ReturnType<Client["rules"]["change"]>;
  readonly preview: (index?: number) => ReturnType<Client["rules"]["preview"]>;
}

/** A project with these open rules, stored without asking a model. */
export async function withRules(documents: DocumentRecord[], ...texts: string[]): Promise<WithRules> {
  const core = await TestCore.with(...documents);
  await core.client.training.configure({ automatic: false });
  await core.client.projects.close();
  const workspace = new Workspace(await Project.open(core.folder));
  const instances = [
    { entities: { X: "Ada" }, kinds: {}, source: "project" as const, weight: 1, probability: 1, share: 1 },
  ];
  const rules = texts.map((text) => text.split(" => ") as [string, string]);
  let ids: string[] = [];
  await workspace.edit((draft) => {
    const found = rules.map(([premise, hypothesis]) => ({
      premise,
      hypothesis,
      entailment: 0.9,
      instances,
      origin: "model" as const,
    }));
    ids = addRules(draft, found).map(({ id }) => id);
  });
  await workspace.close();
  await core.client.projects.open({ folder: core.folder });
  const judge: WithRules["judge"] = (status) => core.client.rules.change({ rules: ids, change: { status } });
  const preview: WithRules["preview"] = (index = 0) =>
    core.client.rules.preview({ premise: rules[index]![0], hypothesis: rules[index]![1] });
  return { core, ids, judge, preview };
}
