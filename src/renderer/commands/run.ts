import pLimit from "p-limit";
import type { CommandId } from "../../shared/commands.ts";
import { showFailure } from "../core/notices.ts";

type Task = () => unknown;
export type Handlers = Readonly<Record<CommandId, Task>>;

let handlers: Handlers;
const oneAtATime = pLimit(1);

export function registerCommands(all: Handlers): void {
  handlers = all;
}

/**
 * Does what the user asked once everything asked earlier is saved and shown, so that keys typed ahead act on the
 * state that the user expects. A task must not wait for the user, nor for a job that editing may go on beside.
 */
export function perform(task: Task): void {
  oneAtATime(task).catch(showFailure);
}

export function runCommand(id: CommandId): void {
  perform(handlers[id]);
}

/** For a task that is already being performed. */
export function handle(id: CommandId): unknown {
  return handlers[id]();
}
