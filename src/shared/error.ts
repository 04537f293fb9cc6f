export type ErrorCode =
  | "bad-input"
  | "cancelled"
  | "damaged-file"
  | "download-failed"
  | "file-exists"
  | "internal"
  | "locked"
  | "model-process-stopped"
  | "newer-format"
  | "no-project"
  | "not-found"
  | "not-saved"
  | "nothing-to-train";

/** A failure that the user can act on. The message names the file, the place and the cause. */
export class TercetError extends Error {
  override readonly name = "TercetError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
