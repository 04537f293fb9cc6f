import { getSystemErrorMap } from "node:util";
import { messageOf, TercetError } from "../../shared/error.ts";

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

/** Why a file operation failed, in the system's words, such as "no space left on device". */
export function causeOf(error: unknown): string {
  const errno = error instanceof Error && "errno" in error ? Number(error.errno) : NaN;
  return getSystemErrorMap().get(errno)?.[1] ?? messageOf(error);
}

/** Runs some writing, and reports a failure of the file system as "not-saved". */
export async function saving<Result>(
  place: string,
  write: () => Promise<Result>,
  outcome = "Not saved",
): Promise<Result> {
  try {
    return await write();
  } catch (error) {
    if (!(error instanceof Error && "errno" in error)) throw error;
    throw new TercetError("not-saved", `${outcome}: cannot write to ${place}: ${causeOf(error)}.`, { cause: error });
  }
}
