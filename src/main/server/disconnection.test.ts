import { once } from "node:events";
import { createORPCClient } from "@orpc/client";
import { RPCLink } from "@orpc/client/websocket";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import type { Client } from "../../shared/contract/index.ts";
import { TestCore } from "../api/test-core.ts";
import { serve } from "./serve.ts";

const SENTENCES = 30;

/** A project, and a window that reaches it through the loopback server. */
async function start() {
  const core = await TestCore.with(...Array.from({ length: SENTENCES }, (_, index) => `Sentence ${index}.`));
  const server = await serve(core.core.router, core.home);
  onTestFinished(() => server.close());
  const { host, hash, origin } = new URL(server.url);
  const websocket = new WebSocket(`ws://${host}/${hash.slice(1)}`, { origin });
  await once(websocket, "open");
  const endings = { "connection drops": () => websocket.terminate(), "app is closed": () => core.core.close() };
  return { core, endings, window: createORPCClient<Client>(new RPCLink({ websocket })) };
}

async function reopened(core: TestCore) {
  await core.client.projects.close();
  return core.client.projects.open({ folder: core.folder });
}

const ENDINGS = ["connection drops", "app is closed"] as const;

test.each(ENDINGS)("when the %s among edits, they are kept in order, up to the last acknowledged", async (ending) => {
  const { core, window, endings } = await start();
  const action = { kind: "review", accept: [], reject: [] } as const;
  const edits = (await core.sentences()).map(({ key }) => window.edits.apply({ sentence: key, action }));
  const settled = Promise.allSettled(edits);
  await edits[4];
  await endings[ending]();
  const acknowledged = (await settled).filter(({ status }) => status === "fulfilled").length;

  const { counts, notices } = await reopened(core);
  expect(notices).toEqual([]);
  expect(counts.reviewed).toBeGreaterThanOrEqual(acknowledged);
  const reviewed = (await core.sentences()).map((sentence) => sentence.reviewed !== undefined);
  expect(reviewed).toEqual(reviewed.map((_, index) => index < counts.reviewed));
});

test.each(ENDINGS)("when the %s during an import, it is cancelled and leaves nothing", async (ending) => {
  const { core, window, endings } = await start();
  const lines = Array.from({ length: 200_000 }, (_, index) => `{"text":"Line ${index}."}`);
  const file = new File([lines.join("\n")], "many.jsonl");
  const job = await window.documents.import({ sources: [{ kind: "file", file }] });
  await job.next();
  await endings[ending]();
  await expect(Array.fromAsync(job)).rejects.toThrow(/cancelled|closed|abort/i);
  // This edit waits its turn behind the import, unless the project has been closed.
  await core.apply(0, { kind: "review", accept: [], reject: [] }).catch(() => {});
  expect(await reopened(core)).toMatchObject({ counts: { sentences: SENTENCES }, notices: [] });
});
