import type { ContractRouterClient } from "@orpc/contract";
import { documents } from "./documents.ts";
import { entities, graph, terms } from "./entities.ts";
import { examples } from "./examples.ts";
import { health } from "./health.ts";
import { models } from "./models.ts";
import { dialogs, events, projects, settings } from "./projects.ts";
import { edits, sentences, suggestions } from "./review.ts";
import { rules } from "./rules.ts";
import { schema } from "./schema.ts";
import { team } from "./team.ts";
import { training } from "./training.ts";
import { triplets } from "./triplets.ts";

/**
 * Everything that the window can ask of the core, over either transport.
 * A call fails with an `ORPCError` whose `code` is an `ErrorCode` and whose message is written for the user.
 */
export const contract = {
  events,
  projects,
  settings,
  dialogs,
  models,
  documents,
  sentences,
  edits,
  suggestions,
  training,
  examples,
  rules,
  triplets,
  schema,
  entities,
  terms,
  graph,
  health,
  team,
};

export type Client = ContractRouterClient<typeof contract>;
