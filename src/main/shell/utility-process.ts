import { utilityProcess } from "electron";
import type { StartModelProcess } from "../model-process/protocol.ts";
import { paths } from "../paths.ts";

export const startUtilityProcess: StartModelProcess = (environment) => {
  const child = utilityProcess.fork(paths.modelProcess, [], {
    serviceName: "Tercet models",
    env: { ...process.env, ...environment },
  });
  return {
    send: (message) => child.postMessage(message),
    onMessage: (listener) => child.on("message", listener),
    onExit: (listener) => child.on("exit", (code) => listener(`exit code ${code}`)),
    kill: () => child.kill(),
  };
};
