import type { Signature } from "../decision.ts";
import type { Schema } from "../schema.ts";

/** What an edit needs besides the text, so that the functions that make it stay pure. */
export interface Editor {
  readonly signature: Signature;
  readonly schema: Schema;
  readonly newId: () => string;
}
