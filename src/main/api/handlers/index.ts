import { documents } from "./documents.ts";
import { entities, graph, terms } from "./entities.ts";
import { examples } from "./examples.ts";
import { models } from "./models.ts";
import { procedures } from "./procedures.ts";
import { dialogs, events, projects, settings } from "./projects.ts";
import { edits, sentences, suggestions } from "./review.ts";
import { rules } from "./rules.ts";
import { schema } from "./schema.ts";
import { health, team } from "./team.ts";
import { training } from "./training.ts";
import { triplets } from "./triplets.ts";

export const handlers = procedures.router({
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
});
