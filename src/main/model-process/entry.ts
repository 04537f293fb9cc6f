// The model process. A native run blocks its thread and can abort, so all of them happen here.
import { AsyncLocalStorage } from "node:async_hooks";
import { writeFile } from "node:fs/promises";
import { constants, getPriority, setPriority } from "node:os";
import { createBirpc } from "birpc";
import { messageOf, TercetError } from "../../shared/error.ts";
import { Extractors } from "./extractors.ts";
import {
  type Answer,
  cancellation,
  type ChildCalls,
  DEFAULT_THREADS,
  type Job,
  type Kind,
  type ModelChannel,
  type ParentCalls,
} from "./protocol.ts";
import { work } from "./work.ts";

const ONE_BATCH_BYTES = 8e6;

/** The part of Electron's `process.parentPort` that is used here. */
interface ParentPort {
  postMessage(message: unknown): void;
  on(event: "message", listener: (event: { data: unknown }) => void): void;
}

function connect(): Pick<ModelChannel, "send" | "onMessage"> {
  const { parentPort } = process as { parentPort?: ParentPort };
  if (parentPort) {
    return {
      send: (message) => parentPort.postMessage(message),
      onMessage: (listener) => parentPort.on("message", ({ data }) => listener(data)),
    };
  }
  process.on("disconnect", () => process.exit());
  // A terminal's Ctrl+C reaches every process; the parent decides what it means.
  process.on("SIGINT", () => {});
  return {
    send: (message) => process.send!(message, undefined, undefined, (error) => error && process.exit()),
    onMessage: (listener) => process.on("message", listener),
  };
}

// Threads inherit the priority, so it is set before the first program is compiled. Raising one needs privileges.
// At the lowest priority, other programs that fill the cores would starve the model.
const PRIORITY = Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL);
if (process.env["TERCET_LOW_PRIORITY"]) setPriority(PRIORITY);
// This sets the priority of the whole session. A kernel that does not group by session lacks the file.
if (process.env["TERCET_OWN_SESSION"]) await writeFile("/proc/self/autogroup", String(PRIORITY)).catch(() => {});

const currentJob = new AsyncLocalStorage<Job>();
const cancelled = new Map<number, boolean>();
const interactive = new Set<Promise<Answer>>();

const extractors = new Extractors(process.env["TERCET_MODELS"]!, {
  threads: Number(process.env["TERCET_THREADS"]) || DEFAULT_THREADS,
  async beforeRun() {
    const { id, background } = currentJob.getStore()!;
    while (background && interactive.size > 0) await Promise.all(interactive);
    if (cancelled.get(id)) throw cancellation();
  },
});
// With labels, two predictors read each batch.
if (process.env["TERCET_SINGLE_PASS"]) extractors.cacheBytes = ONE_BATCH_BYTES;

async function perform<K extends Kind>({ id, kind, request }: Job<K>): Promise<Answer> {
  try {
    return { result: await work[kind](request, extractors, (progress) => void parent.progress(id, progress)) };
  } catch (error) {
    return { failure: { code: error instanceof TercetError ? error.code : undefined, message: messageOf(error) } };
  }
}

const calls: ChildCalls = {
  async run(job) {
    cancelled.set(job.id, false);
    const answer = currentJob.run(job, perform, job).finally(() => {
      interactive.delete(answer);
      cancelled.delete(job.id);
    });
    if (!job.background) interactive.add(answer);
    return answer;
  },
  cancel(id) {
    if (cancelled.has(id)) cancelled.set(id, true);
  },
};

const channel = connect();
const parent = createBirpc<ParentCalls, ChildCalls>(calls, {
  post: (message) => channel.send(message),
  on: (listener) => channel.onMessage(listener),
  eventNames: ["progress"],
});
