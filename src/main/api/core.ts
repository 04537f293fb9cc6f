import { os, type Router } from "@orpc/server";
import type { contract } from "../../shared/contract/index.ts";
import { explainErrors } from "./errors.ts";
import { handlers } from "./handlers/index.ts";
import type { Host } from "./host.ts";
import { Session } from "./session.ts";

export type { Dialogs, Host } from "./host.ts";

export interface Core {
  /** Implements the contract, for a host to serve over its transport. */
  readonly router: Router<typeof contract, Record<never, never>>;
  readonly openProject: (folder: string) => Promise<void>;
  /** Cancels the jobs, finishes the edits, and frees the project and the model process. */
  readonly close: () => Promise<void>;
}

export function createCore(host: Host): Core {
  const session = new Session(host);
  return {
    router: os
      .use(explainErrors)
      .use(({ next }) => next({ context: { session } }))
      .router(handlers),
    async openProject(folder) {
      await session.open(folder);
    },
    close: () => session.close(),
  };
}
