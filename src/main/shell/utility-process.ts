import { utilityProcess } from "electron";
import type { StartModelProcess } from "../model-process/protocol.ts";
import { paths } from "../paths.ts";

export const startUtilityProcess: StartModelProcess = (environment) => {
  const child = utilityProcess.fork(paths.modelProcess, [], {
    serviceName: "Tercet models",
    env: { ...process.env, ...environment },
  });
  // An error event without a listener would be thrown in this process. The exit follows it.
  child.on("error", (type, location) => console.error(`The model process failed: ${type} at ${location}`));
  return {
    send: (message) => child.postMessage(message),
    onMessage: (listener) => child.on("message", listener),
    onExit: (listener) => child.on("exit", (code) => listener(`exit code ${code}`)),
    // A process that has not spawned yet cannot be ended.
    kill: () => child.kill() || child.once("spawn", () => child.kill()),
  };
};
