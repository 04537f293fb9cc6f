import { mkdir } from "node:fs/promises";
import { userInfo } from "node:os";
import { basename, join } from "node:path";
import { z } from "zod";
import { Preferences, type RecentProject } from "../../shared/contract/projects.ts";
import { readJson, writeJson } from "../project/json-file.ts";
import { isProject } from "../project/load.ts";
import { Queue } from "../project/queue.ts";
import { skipDamage } from "../project/recovery.ts";
import { saving } from "../project/system-error.ts";

const MAX_RECENT = 20;

const Stored = Preferences.partial().extend({ recent: z.array(z.object({ folder: z.string(), opened: z.string() })) });
type Stored = z.infer<typeof Stored>;

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no entry in the system's list.
    return "annotator";
  }
}

/** What Tercet remembers outside any project. Nothing in it is precious, so a damaged file counts as a new one. */
export class AppData {
  readonly #folder: string;
  readonly #writes = new Queue();

  constructor(folder: string) {
    this.#folder = folder;
  }

  async preferences(): Promise<Preferences> {
    const { annotator = accountName(), theme = "auto", languageModel } = await this.#read();
    return { annotator, theme, languageModel };
  }

  setPreferences({ annotator, theme, languageModel }: Partial<Preferences>): Promise<void> {
    return this.#update((old) => ({
      ...old,
      annotator: annotator ?? old.annotator,
      theme: theme ?? old.theme,
      languageModel: languageModel ?? old.languageModel,
    }));
  }

  /** The latest first. */
  async recent(): Promise<RecentProject[]> {
    return Array.fromAsync((await this.#read()).recent, async ({ folder, opened }) => {
      return { folder, name: basename(folder), opened, missing: !(await isProject(folder)) };
    });
  }

  remember(folder: string): Promise<void> {
    return this.#update((old) => {
      const others = old.recent.filter((project) => project.folder !== folder);
      return { ...old, recent: [{ folder, opened: new Date().toISOString() }, ...others].slice(0, MAX_RECENT) };
    });
  }

  forget(folder: string): Promise<void> {
    return this.#update((old) => ({ ...old, recent: old.recent.filter((project) => project.folder !== folder) }));
  }

  get #path(): string {
    return join(this.#folder, "settings.json");
  }

  async #read(): Promise<Stored> {
    return (await readJson(this.#path, Stored).catch(skipDamage)) ?? { recent: [] };
  }

  #update(change: (old: Stored) => Stored): Promise<void> {
    return this.#writes.run(() =>
      saving(this.#path, async () => {
        await mkdir(this.#folder, { recursive: true });
        await writeJson(this.#path, Stored, change(await this.#read()));
      }),
    );
  }
}
