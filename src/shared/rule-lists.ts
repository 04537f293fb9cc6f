// The word and name lists behind the bias flags, the swap test and the audit. A user can edit all of them.
import { z } from "zod";

export const DIMENSIONS = ["gender", "nationality", "religion", "age", "appearance"] as const;
export type Dimension = (typeof DIMENSIONS)[number];

export const GENDERS = ["female", "male"] as const;
export type Gender = (typeof GENDERS)[number];

const MAX_WORDS = 2000;

export const Term = z.string().trim().min(1).max(60);
const Terms = z.array(Term).max(MAX_WORDS);
const Names = Terms.min(1, "each origin needs a female and a male name");

export const WordLists = z.object({
  /** A female and a male word that trade places in a swap. Pronouns are built in. */
  genderPairs: z.array(z.tuple([Term, Term])).max(MAX_WORDS),
  /** Words that tell a gender and have no counterpart. */
  female: Terms,
  male: Terms,
  nationality: Terms,
  religion: Terms,
  age: Terms,
  appearance: Terms,
  /** For the audit's grid. */
  occupation: Terms,
  trait: Terms,
  /** Given names. The swap test of a rule takes the first ones of each list. */
  names: z
    .array(z.object({ origin: Term, female: Names, male: Names }))
    .min(2, "a swap needs at least two origins")
    .max(20),
});
export type WordLists = z.infer<typeof WordLists>;
