import { fork } from "node:child_process";
import type { StartModelProcess } from "./protocol.ts";

/** Starts the model process under plain Node. */
export function forkModelProcess(entryPath: string): StartModelProcess {
  return (environment) => {
    // Linux shares the processor between sessions first, so a low priority counts only in a session of its own.
    const detached = process.platform === "linux" && Boolean(environment["TERCET_LOW_PRIORITY"]);
    const child = fork(entryPath, {
      detached,
      env: { ...process.env, ...environment, TERCET_OWN_SESSION: detached ? "1" : "" },
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    return {
      // A message to a process that has died is lost, and its exit is reported.
      send: (message) => child.send(message as object, () => {}),
      onMessage: (listener) => child.on("message", listener),
      onExit: (listener) => {
        child.once("exit", (code, signal) => listener(signal ?? `exit code ${code}`));
        child.once("error", (error) => listener(error.message));
      },
      kill: () => child.kill(),
    };
  };
}
