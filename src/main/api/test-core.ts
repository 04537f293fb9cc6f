import { join } from "node:path";
import { createORPCClient } from "@orpc/client";
import { RPCLink } from "@orpc/client/message-port";
import { RPCHandler } from "@orpc/server/message-port";
import { onTestFinished } from "vitest";
import type { ImportReport } from "../../shared/contract/documents.ts";
import type { Client } from "../../shared/contract/index.ts";
import { finish } from "../../shared/contract/job.ts";
import type { SentenceView, Update } from "../../shared/contract/views.ts";
import { Status } from "../../shared/decision.ts";
import type { Action } from "../../shared/edits/action.ts";
import type { Filter } from "../../shared/filter.ts";
import type { Span } from "../../shared/span.ts";
import type { DocumentRecord, TripletRecord } from "../formats/jsonl-record.ts";
import { forkModelProcess } from "../model-process/fork.ts";
import { paths } from "../paths.ts";
import { testFolder } from "../project/test-folder.ts";
import { type Core, createCore, type Host } from "./core.ts";

/** The spans of some words, at their first place in a text. */
export function at(text: string, words: string): [Span] {
  const start = text.indexOf(words);
  if (start < 0) throw new Error(`"${words}" is not in "${text}"`);
  return [[start, start + words.length]];
}

/** A record's triplet from "head|relation|tail". */
export function tripletIn(text: string, words: string, rest: Partial<TripletRecord> = {}): TripletRecord {
  const [head, relation, tail] = words.split("|").map((part) => ({ spans: part ? at(text, part) : [] }));
  return { head: head!, relation, tail: tail!, ...rest };
}

/** A document of the sentence "Ada founded Acme." with that triplet. */
export function founding(id: string, rest: Partial<TripletRecord> = {}): DocumentRecord {
  const text = "Ada founded Acme.";
  return { id, text, triplets: [tripletIn(text, "Ada|founded|Acme", rest)] };
}

/** Each triplet as "status head|relation|tail", and its label if it has one. */
export function shown({ triplets }: Pick<SentenceView, "triplets">): string[] {
  return triplets.map(({ status, head, relation, tail, label }) =>
    `${status} ${head.text}|${relation?.text ?? ""}|${tail.text} ${label ?? ""}`.trim(),
  );
}

/** Test files run side by side, where a model process of low priority with a thread per core would starve. */
export const startTestModels: Host["startModelProcess"] = (environment) =>
  forkModelProcess(paths.modelProcess)({ ...environment, TERCET_THREADS: "1", TERCET_LOW_PRIORITY: "" });

/** A real core behind a message port, as the window has it, with a project in a folder of the test's own. */
export class TestCore {
  readonly home = testFolder();
  readonly folder = join(this.home, "project");
  readonly core: Core;
  readonly client: Client;

  constructor(host: Partial<Host> = {}) {
    const folders = { dataDir: join(this.home, "data"), projectsDir: join(this.home, "projects") };
    this.core = createCore({ ...folders, fetch, startModelProcess: startTestModels, ...host });
    const { port1, port2 } = new MessageChannel();
    new RPCHandler(this.core.router).upgrade(port1);
    this.client = createORPCClient(new RPCLink({ port: port2 }));
    onTestFinished(async () => {
      await this.core.close();
      port2.close();
    });
  }

  static async with(...documents: (string | DocumentRecord)[]): Promise<TestCore> {
    const core = new TestCore();
    await core.client.projects.create({ folder: core.folder });
    await core.import(...documents);
    return core;
  }

  import(...documents: (string | DocumentRecord)[]): Promise<ImportReport> {
    const lines = documents.map((text) => JSON.stringify(typeof text === "string" ? { text } : text));
    const file = new File([lines.join("\n")], "documents.jsonl");
    return finish(this.client.documents.import({ sources: [{ kind: "file", file }] }));
  }

  async sentences(filter?: Filter): Promise<SentenceView[]> {
    return (await this.client.sentences.list({ filter, offset: 0, limit: 5000 })).items;
  }

  async sentence(position = 0): Promise<SentenceView> {
    return (await this.client.sentences.list({ offset: position, limit: 1 })).items[0]!;
  }

  async apply(position: number, action: Action): Promise<Update> {
    return this.client.edits.apply({ sentence: (await this.sentence(position)).key, action });
  }

  async exported(): Promise<string> {
    const request = { format: "jsonl", statuses: Status.options, name: "all" } as const;
    const batches = await Array.fromAsync(await this.client.documents.download(request));
    return batches.flatMap(({ pieces }) => pieces.map(({ text }) => text)).join("");
  }

  async reopen(): Promise<void> {
    await this.client.projects.close();
    await this.client.projects.open({ folder: this.folder });
  }
}
