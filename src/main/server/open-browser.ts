import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import open from "open";

/**
 * Shows an address in the user's browser. Other users of the machine can read a command line, so the browser is given
 * a page that only this user can read, and that leads to the address. Disposing of the result deletes the page.
 */
export async function openBrowser(address: string, folder: string): Promise<AsyncDisposable> {
  const page = join(folder, ".open-tercet.html");
  const remove = (): Promise<void> => rm(page, { force: true });
  const html = `<!doctype html><title>Tercet</title><meta http-equiv="refresh" content="0;url=${address}">`;
  try {
    await mkdir(folder, { recursive: true });
    await remove();
    await writeFile(page, html, { flag: "wx", mode: 0o600 });
    await open(page);
  } catch {
    console.error("No browser could be started: open the address yourself.");
  }
  return { [Symbol.asyncDispose]: () => remove().catch(() => {}) };
}
