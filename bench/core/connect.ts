import { join } from "node:path";
import { createRouterClient } from "@orpc/server";
import { createCore } from "../../src/main/api/core.ts";
import { forkModelProcess } from "../../src/main/model-process/fork.ts";
import { paths } from "../../src/main/paths.ts";
import type { Client } from "../../src/shared/contract/index.ts";

/** A core in this process, with its settings under `home`. */
export function connect(home: string): Client {
  const folders = { dataDir: join(home, "settings"), projectsDir: join(home, "projects") };
  return createRouterClient(
    createCore({ ...folders, fetch, startModelProcess: forkModelProcess(paths.modelProcess) }).router,
  );
}
