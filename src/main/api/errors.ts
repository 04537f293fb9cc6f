import { mapEventIterator } from "@orpc/client";
import { ORPCError, os, ValidationError } from "@orpc/server";
import { z } from "zod";
import { messageOf, TercetError } from "../../shared/error.ts";

function explain(error: unknown): ORPCError<string, undefined> {
  if (error instanceof TercetError) return new ORPCError(error.code, { message: error.message, status: 400 });
  if (error instanceof ORPCError && error.cause instanceof ValidationError) {
    const { path = [], message } = error.cause.issues[0]!;
    const field = z.core.toDotPath(path);
    return new ORPCError("bad-input", { message: field ? `${field}: ${message}.` : `${message}.`, status: 400 });
  }
  console.error(error);
  return new ORPCError("internal", { message: `Something went wrong inside Tercet: ${messageOf(error)}` });
}

function isIterator(output: unknown): output is AsyncIterator<unknown, unknown> {
  return typeof output === "object" && output !== null && Symbol.asyncIterator in output;
}

/** Gives every failure, also one in the middle of a job, a code and a message. oRPC would hide both. */
export const explainErrors = os.middleware(async ({ next }, _input, withOutput) => {
  try {
    const result = await next();
    const output: unknown = result.output;
    if (!isIterator(output)) return result;
    return await withOutput(
      mapEventIterator(output, { value: async (value) => value, error: async (error) => explain(error) }),
    );
  } catch (error) {
    throw explain(error);
  }
});
