import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";

/** Fills `folder` with a generated project of so many sentences, or with a copy of one that was generated earlier. */
export function projectToTime(folder: string, sentencesOrFolder = "100000"): void {
  // In a process of its own, so that its memory does not count.
  const generator = join(import.meta.dirname, "large-project.ts");
  if (Number(sentencesOrFolder))
    execFileSync(process.execPath, [generator, folder, sentencesOrFolder], { stdio: "inherit" });
  else cpSync(sentencesOrFolder, folder, { recursive: true });
  // Otherwise the first flush of an edit waits for the whole project to reach the disk.
  execFileSync("sync");
}
