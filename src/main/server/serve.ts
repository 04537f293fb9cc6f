import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import type { AnyRouter } from "@orpc/server";
import { RPCHandler } from "@orpc/server/ws";
import sirv from "sirv";
import { WebSocketServer } from "ws";

export interface LoopbackServer {
  /** The address to open. Its fragment is this launch's token, which gives full access. */
  readonly url: string;
  close(): Promise<void>;
}

/** Room for the largest file that can be dropped on the window. */
const MAX_MESSAGE_BYTES = 1024 ** 3;

const HEADERS = {
  "Content-Security-Policy": "frame-ancestors 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

/**
 * Serves the renderer's files, and the contract over a WebSocket, on a free loopback port.
 *
 * Any web page can reach a loopback port. The host check stops DNS rebinding, the origin check
 * stops other pages, and the token stops other programs.
 */
export async function serve(router: AnyRouter, rendererDir: string): Promise<LoopbackServer> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const token = randomBytes(24).toString("base64url");

  const files = sirv(rendererDir, { etag: true });
  server.on("request", (request, response) => {
    if (request.headers.host === host) files(request, response.setHeaders(new Map(Object.entries(HEADERS))));
    else response.writeHead(403).end("Open Tercet at the address that it printed.");
  });

  const isOwnWindow = ({ headers, url = "" }: IncomingMessage): boolean =>
    headers.host === host && headers.origin === `http://${host}` && isSameSecret(url, `/${token}`);
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const handler = new RPCHandler(router);
  server.on("upgrade", (request, socket, head) => {
    if (!isOwnWindow(request)) {
      socket.on("error", () => socket.destroy()).end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n");
      return;
    }
    sockets.handleUpgrade(request, socket, head, (connection) => {
      connection.on("error", (error) => console.error(`A window lost its connection: ${error.message}`));
      void handler.upgrade(connection, { context: {} });
    });
  });

  return {
    url: `http://${host}/#${token}`,
    async close() {
      for (const connection of sockets.clients) connection.terminate();
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

function isSameSecret(given: string, expected: string): boolean {
  const [left, right] = [Buffer.from(given), Buffer.from(expected)];
  return left.length === right.length && timingSafeEqual(left, right);
}
