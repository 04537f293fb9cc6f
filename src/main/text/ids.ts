import { hash, randomBytes } from "node:crypto";

/** An id of 72 random bits, which does not clash with those of other projects. */
export function newId(): string {
  return randomBytes(9).toString("base64url");
}

/** An id that is the same wherever these parts are. */
export function idOf(...parts: string[]): string {
  return hash("sha256", parts.join("\0"), "hex").slice(0, 20);
}
