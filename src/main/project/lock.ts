import { type FileHandle, open } from "node:fs/promises";
import { tryLock, waitForLock } from "fs-native-extensions";
import { TercetError } from "../../shared/error.ts";
import { pathIn } from "./layout.ts";
import { hasCode } from "./system-error.ts";

// The locks are the operating system's: closing the handle frees one, and so does the death of the process.

async function tryExclusive(path: string): Promise<FileHandle | undefined> {
  const handle = await open(path, "a+");
  if (tryLock(handle.fd)) return handle;
  await handle.close();
  return undefined;
}

export async function lockForWriting(folder: string): Promise<FileHandle> {
  const handle = await tryExclusive(pathIn(folder, "writerLock"));
  if (!handle)
    throw new TercetError("locked", `${folder} is open in another Tercet window or command. Close that first.`);
  return handle;
}

/** Keeps the writer from deleting files that it has replaced, but that this reader may still need. */
export async function lockForReading(folder: string): Promise<FileHandle | undefined> {
  const handle = await open(pathIn(folder, "readerLock"), "r").catch((error: unknown) => {
    if (hasCode(error, "ENOENT")) return undefined;
    throw error;
  });
  if (handle) await waitForLock(handle.fd, { shared: true });
  return handle;
}

/** Gives nothing while another process reads the project. */
export function lockOutReaders(folder: string): Promise<FileHandle | undefined> {
  return tryExclusive(pathIn(folder, "readerLock"));
}
