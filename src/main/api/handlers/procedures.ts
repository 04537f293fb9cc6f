import { implement } from "@orpc/server";
import { contract } from "../../../shared/contract/index.ts";
import type { Session } from "../session.ts";

/** The contract's procedures, waiting for their handlers. */
export const procedures = implement(contract).$context<{ session: Session }>();

/** The same, for handlers that need the open project. */
export const inProject = procedures.use(({ context, next }) => next({ context: context.session.opened }));
