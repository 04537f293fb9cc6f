import { ipcRenderer } from "electron";
import { BRIDGE } from "../shared/bridge.ts";

// A port cannot cross the context bridge, so the page posts it to itself and it is passed on from here.
window.addEventListener("message", (event) => {
  if (event.source === window && event.data === BRIDGE.connect) {
    ipcRenderer.postMessage(BRIDGE.connect, null, [...event.ports]);
  }
});

ipcRenderer.on(BRIDGE.command, (_event, id: string) => {
  window.postMessage({ type: BRIDGE.command, id }, "/");
});
