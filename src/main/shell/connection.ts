import type { AnyRouter } from "@orpc/server";
import { RPCHandler } from "@orpc/server/message-port";
import { ipcMain } from "electron";
import { BRIDGE } from "../../shared/bridge.ts";
import { APP_URL } from "./protocol.ts";

/** Runs the contract over each port that the page's own top frame sends. This is the only IPC channel inwards. */
export function acceptConnections(router: AnyRouter): void {
  const handler = new RPCHandler(router);
  ipcMain.on(BRIDGE.connect, ({ senderFrame, ports: [port] }) => {
    if (!port || !senderFrame || senderFrame.parent !== null || !senderFrame.url.startsWith(APP_URL)) return;
    handler.upgrade(port, { context: {} });
    port.start();
  });
}
