import { existsSync } from "node:fs";
import { type FileHandle, mkdir } from "node:fs/promises";
import { messageOf, TercetError } from "../../shared/error.ts";
import { isBackupDue, readBackups, writeBackup } from "./backups.ts";
import { rebase, writeCheckpoint, writeFirstManifest } from "./checkpoint.ts";
import { Draft } from "./draft.ts";
import { sweepIndexes } from "./index-files.ts";
import { Journal, readEntry, setAside } from "./journal.ts";
import { readJson } from "./json-file.ts";
import { pathIn } from "./layout.ts";
import { type Checkpoint, checkOpenable, isVacant } from "./load.ts";
import { lockForWriting, lockOutReaders } from "./lock.ts";
import { Queue } from "./queue.ts";
import { replay, type Replayed } from "./reader.ts";
import { ShardStore } from "./shard-store.ts";
import { Snapshot } from "./snapshot.ts";
import { applyEntry, type State } from "./state.ts";
import { type Change, type Entry, type FileRef, FORMAT, Manifest, type Step } from "./stored.ts";
import { sweep, sweepDerived } from "./sweep.ts";
import { saving } from "./system-error.ts";

/** A checkpoint follows once the journal has grown by either, which bounds the time to open after a crash. */
const CHECKPOINT_ENTRIES = 300;
const CHECKPOINT_BYTES = 4_000_000;

/** How the undo history shows an edit. */
export type StepInfo = Pick<Step, "description" | "focus" | "work">;

/** The outcome of a write. Without an entry, there was nothing to change. */
export interface Commit {
  readonly entry?: Entry;
  /** The step that was made, undone or redone. */
  readonly step?: Step;
  readonly before: State;
  readonly snapshot: Snapshot;
}

/** The shard files that a step keeps on disk. */
function filesOf({ changes, inverse }: Draft): Pick<Step, "files" | "bytes"> {
  const named = (list: Change[]): FileRef[] => list.flatMap((c) => (c.kind === "put-shard" ? [c.shard.file] : []));
  const [written, replaced] = [named(changes), named(inverse)];
  if (written.length === 0) return {};
  const files = [...written, ...replaced].map(({ name }) => name);
  return { files, bytes: replaced.reduce((sum, { bytes }) => sum + bytes, 0) };
}

/** A project that is open for writing. Writes run one at a time, and each is on disk before it returns. */
export class Project implements AsyncDisposable {
  readonly folder: string;
  /** What has been found damaged or could not be tidied up, in words for the user. */
  readonly notices = new Set<string>();
  /** The key of the sentence where the user is. */
  cursor: string | undefined;

  readonly #lock: FileHandle;
  readonly #journal: Journal;
  readonly #store: ShardStore;
  readonly #writes = new Queue();
  readonly #checkpoints = new Queue();
  #state: State;
  /** Absent while the one on disk is damaged. */
  #checkpoint: Checkpoint | undefined;
  #purged: number;
  #backups: Manifest[] = [];
  #entriesSinceCheckpoint = 0;
  #readers = 0;
  #closing: Promise<void> | undefined;

  private constructor(folder: string, lock: FileHandle, { checkpoint, damage, state }: Replayed) {
    this.folder = folder;
    this.#lock = lock;
    this.#journal = new Journal(folder);
    this.#store = new ShardStore(folder, this.notices);
    this.#state = state;
    this.#checkpoint = damage ? undefined : checkpoint;
    this.#purged = checkpoint.manifest.purged;
    const lastEdit = state.undo.findLast((step) => step.focus && step.seq > checkpoint.manifest.seq);
    this.cursor = lastEdit?.focus?.sentence ?? checkpoint.manifest.cursor;
    if (damage) this.notices.add(damage);
  }

  /** Makes an empty project in a new or empty folder, and opens it. */
  static async create(folder: string): Promise<Project> {
    const checkVacant = async (): Promise<void> => {
      if (await isVacant(folder)) return;
      throw new TercetError("file-exists", `${folder} is not empty. A new project needs a new or empty folder.`);
    };
    await checkVacant();
    await saving(folder, async () => {
      await mkdir(folder, { recursive: true });
      await using _lock = await lockForWriting(folder);
      await checkVacant();
      await writeFirstManifest(folder);
    });
    return Project.open(folder);
  }

  static async open(folder: string): Promise<Project> {
    await checkOpenable(folder);
    return saving(folder, () => Project.#openChecked(folder), "Not opened");
  }

  static async #openChecked(folder: string): Promise<Project> {
    await using cleanup = new AsyncDisposableStack();
    const lock = cleanup.use(await lockForWriting(folder));
    const replayed = await replay(folder);
    for (const part of ["shards", "journal", "backups", "extractors"] as const) {
      await mkdir(pathIn(folder, part), { recursive: true });
    }
    const project = new Project(folder, lock, replayed);
    for (const remainder of replayed.remainders) {
      for (const notice of await setAside(folder, remainder)) project.notices.add(notice);
    }
    project.#backups = await readBackups(folder);
    // If a purge was the last thing done, it may have been cut short.
    const { seq } = replayed.state;
    if (seq > 0 && seq === project.#purged && !replayed.damage) await project.#finishPurge();
    // An older release must refuse the project before its journal has entries that it would misread.
    if (replayed.checkpoint.manifest.format < FORMAT) await project.#checkpoints.run(() => project.#writeCheckpoint());
    cleanup.move();
    void project.checkpoint();
    return project;
  }

  get state(): State {
    return this.#state;
  }

  /** Its folder has been moved or deleted since it was opened. */
  get isGone(): boolean {
    return !existsSync(this.folder);
  }

  /** The project as it is now. Its files stay on disk until the snapshot is disposed of. */
  snapshot(): Snapshot & Disposable {
    this.#readers++;
    const release = (): void => {
      this.#readers--;
    };
    return Object.assign(new Snapshot(this.#state, this.#store), { [Symbol.dispose]: release });
  }

  /**
   * Commits what `build` drafts: as an undo step if it returns one, or else outside the undo history.
   * `report` runs before the next write begins.
   */
  edit<Result>(
    build: (draft: Draft) => StepInfo | void | Promise<StepInfo | void>,
    report: (commit: Commit) => Result | Promise<Result>,
  ): Promise<Result> {
    return this.#write(report, async (draft, seq) => {
      const info = await build(draft);
      const { changes, inverse } = draft;
      if (!info) return { entry: { kind: "automatic", seq, changes } };
      const step = { ...info, seq, time: Date.now(), ...filesOf(draft) };
      return { entry: { kind: "edit", seq, changes, inverse, step }, step };
    });
  }

  /** Takes back the latest step, or repeats the one last taken back. */
  travel<Result>(kind: "undo" | "redo", report: (commit: Commit) => Result | Promise<Result>): Promise<Result> {
    return this.#write(report, async (draft, seq) => {
      const step = this.#state[kind].at(-1);
      const made = step && (await readEntry(this.folder, step.seq));
      if (made?.kind === "edit") await draft.repeat(kind === "undo" ? made.inverse : made.changes);
      return { entry: { kind, seq, changes: draft.changes }, step };
    });
  }

  /** Commits what `build` drafts, and erases all that came before: journal, undo history, backups and extractors. */
  purge(build: (draft: Draft) => Promise<void>): Promise<void> {
    return this.#checkpoints.run(() =>
      this.#writes.run(async () => {
        this.#checkOpen();
        const draft = new Draft(this.#state, this.#store);
        await build(draft);
        const state = { ...draft.state, seq: this.#state.seq + 1, undo: [], redo: [] };
        await saving(this.folder, async () => {
          const fields = { purged: state.seq, cursor: undefined };
          this.#checkpoint = await writeCheckpoint(this.folder, this.#store, state, this.#checkpoint, fields);
          this.#state = rebase(state, this.#checkpoint);
          this.#purged = state.seq;
          this.cursor = undefined;
          this.#journal.endSegment();
          await this.#finishPurge();
        });
      }),
    );
  }

  /** Moves the journal's changes into shard files while editing goes on. If it fails, the journal still has them. */
  checkpoint(): Promise<void> {
    this.#entriesSinceCheckpoint = 0;
    return this.#checkpoints.run(async () => {
      // The sweep runs even if the checkpoint fails, since it frees room on a full disk.
      for (const task of [() => this.#writeCheckpoint(), () => this.#writes.run(() => this.#sweep())]) {
        await saving(this.folder, task, "Your edits are safe, but a checkpoint failed").catch((error: unknown) => {
          this.notices.add(messageOf(error));
        });
      }
    });
  }

  /** Waits for the writes that have been asked for, and frees the lock. */
  close(): Promise<void> {
    this.#closing ??= this.checkpoint().then(() => this.#lock.close());
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #checkOpen(): void {
    if (this.#closing) throw new TercetError("no-project", "Not saved: the project has been closed.");
  }

  async #write<Result>(
    report: (commit: Commit) => Result | Promise<Result>,
    prepare: (draft: Draft, seq: number) => Promise<{ entry: Entry; step?: Step }>,
  ): Promise<Result> {
    this.#checkOpen();
    return this.#writes.run(async () => {
      const before = this.#state;
      const draft = new Draft(before, this.#store);
      let made: Pick<Commit, "entry" | "step"> = {};
      try {
        const { entry, step } = await prepare(draft, before.seq + 1);
        if (entry.changes.length > 0) {
          await saving(this.folder, () => this.#journal.append(entry));
          this.#state = applyEntry(before, entry);
          this.#entriesSinceCheckpoint++;
          made = { entry, step };
        }
      } catch (error) {
        if (!this.isGone) throw error;
        const advice = "Your earlier edits went with it. Open it at its new place, or move it back.";
        throw new TercetError("not-saved", `Not saved: ${this.folder} has been moved, renamed or deleted. ${advice}`);
      } finally {
        // New shard files need a backup or, if the write failed, sweeping away.
        const hasNewFiles = draft.changes.some((change) => change.kind === "put-shard");
        const isDue = this.#entriesSinceCheckpoint >= CHECKPOINT_ENTRIES || this.#journal.bytes > CHECKPOINT_BYTES;
        if ((hasNewFiles || isDue) && !this.#closing) void this.checkpoint();
      }
      return report({ ...made, before, snapshot: new Snapshot(this.#state, this.#store) });
    });
  }

  async #writeCheckpoint(): Promise<void> {
    const state = await this.#writes.run(() => {
      this.#journal.endSegment();
      return this.#state;
    });
    let checkpoint = this.#checkpoint;
    const hasFaults = state.shards.some(({ file }) => this.#store.faulty.has(file.name));
    const { format, seq, cursor } = checkpoint?.manifest ?? {};
    if (!checkpoint || format !== FORMAT || seq !== state.seq || cursor !== this.cursor || hasFaults) {
      const fields = { purged: this.#purged, cursor: this.cursor };
      const written = await writeCheckpoint(this.folder, this.#store, state, checkpoint, fields);
      checkpoint = this.#checkpoint = written;
      await this.#writes.run(() => (this.#state = rebase(this.#state, written)));
    }
    if (isBackupDue(checkpoint.manifest, this.#backups[0])) await this.#backUp(checkpoint.manifest);
  }

  async #sweep(): Promise<void> {
    this.#store.keepOnly(this.#state.shards);
    await using lock = await lockOutReaders(this.folder);
    if (!lock || this.#readers > 0) return;
    // After a failed checkpoint only the disk knows which manifest holds.
    const manifest = await readJson(pathIn(this.folder, "manifest"), Manifest);
    await sweep(this.folder, manifest, this.#state, this.#backups);
    await sweepIndexes(this.folder);
  }

  async #backUp(manifest: Manifest): Promise<void> {
    await writeBackup(this.folder, manifest);
    this.#backups = await readBackups(this.folder);
  }

  async #finishPurge(): Promise<void> {
    const { manifest } = this.#checkpoint!;
    this.#store.keepOnly(this.#state.shards);
    await sweep(this.folder, manifest, this.#state, []);
    await sweepIndexes(this.folder);
    await sweepDerived(this.folder);
    await this.#backUp(manifest);
  }
}
