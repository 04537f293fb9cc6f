import { z } from "zod";
import { Name } from "./schema.ts";

export const Entity = z.object({
  id: z.string().min(1),
  name: z.string().min(1),
  aliases: z.array(z.string()),
  /** Its id in a knowledge base or term list. */
  externalId: z.string().optional(),
});
export type Entity = z.infer<typeof Entity>;

/** A row of the term list. */
export const Term = z.object({ term: z.string().min(1), type: Name.optional(), id: z.string().optional() });
export type Term = z.infer<typeof Term>;
