import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { DEBERTA } from "../src/main/models/catalog.ts";
import { defaultModelsDir, modelFolder } from "../src/main/models/download.ts";
import { inspect } from "./inspect.ts";
import { offlineEnvironment, refusedConnections } from "./offline.ts";
import { test } from "./workbench.ts";

test("the journeys' guard stops a connection, and records it", async ({ tercet }) => {
  await using server = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  const home = join(tercet.home, "guarded");
  await mkdir(home);
  const env = { ...process.env, ...offlineEnvironment(home) };
  const fetching = promisify(execFile)(process.execPath, ["-e", `await fetch("http://127.0.0.1:${port}")`], { env });
  await expect(fetching).rejects.toThrow("Outgoing connection");
  expect(await refusedConnections(home)).toEqual([expect.stringContaining(String(port))]);
});

test("a machine that is never online loads its model from a folder, and can remove it", async ({ tercet }) => {
  await tercet.start(undefined, { TERCET_MODELS: join(tercet.home, "models") });
  await tercet.button("Models").click();
  const encoder = tercet.page.getByRole("row", { name: "nli-deberta-v3-xsmall" });
  await expect(encoder).toContainText("Apache 2.0292 MBNot installedDownload");

  const folder = modelFolder(defaultModelsDir(), DEBERTA);
  await tercet.host.choosePath(folder, () => tercet.button("Load a folder…").click());
  await expect(encoder).toContainText("InstalledRemove", { timeout: 120_000 });
  await inspect(tercet, "models");

  await tercet.button("Remove nli-deberta-v3-xsmall").click();
  await tercet.press("Enter");
  await expect(encoder).toContainText("Not installed");
  await tercet.button("Back to the start").click();
  await expect(tercet.button(/sample corpus/)).toBeVisible();
});
