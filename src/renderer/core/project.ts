import { replaceEqualDeep } from "@tanstack/react-query";
import pLimit from "p-limit";
import { create } from "zustand";
import type { CoreEvent, Settings } from "../../shared/contract/projects.ts";
import type { ProjectSummary, Update } from "../../shared/contract/views.ts";
import type { Schema } from "../../shared/schema.ts";
import { client, queryClient } from "./client.ts";
import { showFailure } from "./notices.ts";

interface CoreState {
  readonly connection: "opening" | "open" | "closed";
  readonly settings?: Settings;
  readonly summary?: ProjectSummary;
  readonly suggestions: Extract<CoreEvent, { kind: "suggestions" }>;
  readonly training: Extract<CoreEvent, { kind: "training" }>;
  /** The latest update that the window shows. */
  readonly revision: number;
}

const READY = { kind: "suggestions", state: "ready" } as const;
const IDLE = { kind: "training", state: "idle" } as const;

export const useCore = create<CoreState>(() => ({
  connection: "opening",
  suggestions: READY,
  training: IDLE,
  revision: -1,
}));

/** Runs the core's events, and the fetches that they could overtake, one at a time. */
export const inOrder = pLimit(1);

interface ProjectListener {
  /** Another project is open, or none. */
  reset?(): void | Promise<void>;
  update?(update: Update): void | Promise<void>;
}

const listeners: ProjectListener[] = [];

export function listenToProject(listener: ProjectListener): void {
  listeners.push(listener);
}

/** Keeps the window in step with the core for as long as the connection lasts. */
export async function followCore(): Promise<void> {
  try {
    const [settings, events] = await Promise.all([client.settings.get(), client.events()]);
    useCore.setState({ settings });
    for await (const event of events) await inOrder(() => receive(event).catch(showFailure));
  } catch (error) {
    console.error(error);
  }
  useCore.setState({ connection: "closed" });
}

async function receive(event: CoreEvent): Promise<void> {
  switch (event.kind) {
    case "suggestions":
      useCore.setState({ suggestions: event });
      return;
    case "training":
      useCore.setState({ training: event });
      return;
    case "project":
      queryClient.clear();
      useCore.setState({ connection: "open", summary: event.summary ?? undefined, suggestions: READY, training: IDLE });
      for (const listener of listeners) await listener.reset?.();
      return;
    case "update": {
      const { summary, revision } = event.update;
      // Parts that are unchanged keep their identity, so that what shows them is not drawn again.
      useCore.setState((core) => ({ summary: replaceEqualDeep(core.summary, summary) }));
      try {
        for (const listener of listeners) await listener.update?.(event.update);
      } finally {
        useCore.setState({ revision });
      }
    }
  }
}

/** Waits for an edit, and then until the window shows it. */
export async function shown<Result extends Update | null>(edit: Promise<Result>): Promise<Result> {
  const update = await edit;
  if (update && useCore.getState().revision < update.revision) {
    await new Promise<void>((resolve) => {
      const stop = useCore.subscribe(({ revision }) => {
        if (revision < update.revision) return;
        stop();
        resolve();
      });
    });
  }
  return update;
}

/** Part of the open project's summary, for components inside the frame, which goes when the project closes. */
export function useProject<Part>(select: (summary: ProjectSummary) => Part): Part {
  return useCore((core) => (core.summary ? select(core.summary) : undefined)) as Part;
}

export function currentSchema(): Schema {
  return useCore.getState().summary!.schema;
}
