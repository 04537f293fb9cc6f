import { readJournal, type Remainder } from "./journal.ts";
import { type Checkpoint, checkOpenable, loadCheckpoint } from "./load.ts";
import { lockForReading } from "./lock.ts";
import { ShardStore } from "./shard-store.ts";
import { Snapshot } from "./snapshot.ts";
import { applyEntry, type State } from "./state.ts";

export interface Replayed {
  readonly checkpoint: Checkpoint;
  /** What was wrong with the latest checkpoint, if a backup stands in for it. */
  readonly damage?: string;
  readonly state: State;
  readonly remainders: readonly Remainder[];
}

/** The project as its files have it: the latest checkpoint, and the journal from there on. */
export async function replay(folder: string): Promise<Replayed> {
  const { damage, ...checkpoint } = await loadCheckpoint(folder);
  const { entries, remainders } = await readJournal(folder, checkpoint.manifest.seq);
  return { checkpoint, damage, state: entries.reduce(applyEntry, checkpoint.state), remainders };
}

export interface ProjectReader extends AsyncDisposable {
  readonly snapshot: Snapshot;
  /** What has been found damaged so far. */
  readonly notices: ReadonlySet<string>;
}

/** Opens a project without changing it, even while another process writes to it. */
export async function readProject(folder: string): Promise<ProjectReader> {
  await checkOpenable(folder);
  await using cleanup = new AsyncDisposableStack();
  cleanup.use(await lockForReading(folder));
  const { damage, state, remainders } = await replay(folder);
  const notices = new Set(damage ? [damage] : []);
  // An unfinished last line is no damage here: the writer may be in the middle of it.
  for (const { segment, offset } of remainders.filter(({ bytes }) => bytes.includes("\n"))) {
    notices.add(`The journal's ${segment} is damaged from byte ${offset} on, so the latest changes are left out.`);
  }
  const held = cleanup.move();
  const snapshot = new Snapshot(state, new ShardStore(folder, notices));
  return { snapshot, notices, [Symbol.asyncDispose]: () => held.disposeAsync() };
}
