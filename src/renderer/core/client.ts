import { createORPCClient } from "@orpc/client";
import { RPCLink as PortLink } from "@orpc/client/message-port";
import { RPCLink as SocketLink } from "@orpc/client/websocket";
import { createTanstackQueryUtils } from "@orpc/tanstack-query";
import { QueryCache, QueryClient } from "@tanstack/react-query";
import { APP_SCHEME, BRIDGE } from "../../shared/bridge.ts";
import type { Client } from "../../shared/contract/index.ts";
import { showFailure } from "./notices.ts";

function connect(): Client {
  if (location.protocol === `${APP_SCHEME}:`) {
    const { port1, port2 } = new MessageChannel();
    window.postMessage(BRIDGE.connect, "/", [port2]);
    port1.start();
    return createORPCClient(new PortLink({ port: port1 }));
  }
  const token = location.hash.slice(1);
  return createORPCClient(new SocketLink({ websocket: new WebSocket(`ws://${location.host}/${token}`) }));
}

export const client = connect();

/** Options for `useQuery`, one per call of the contract. */
export const queries = createTanstackQueryUtils(client);

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: showFailure }),
  defaultOptions: {
    // The core is local and announces its changes, so neither the network nor time says anything about a result.
    queries: { networkMode: "always", retry: false, staleTime: Infinity, gcTime: 30_000 },
  },
});
