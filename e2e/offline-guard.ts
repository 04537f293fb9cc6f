// Node loads this first in the core and in the model process. It refuses every outgoing connection, and records it.
import dgram from "node:dgram";
import { appendFileSync } from "node:fs";
import net from "node:net";
import { inspect } from "node:util";

function refuse(...target: unknown[]): never {
  const attempt = `Outgoing connection: ${inspect(target, { breakLength: Infinity, compact: true })}`;
  appendFileSync(process.env.TERCET_CONNECTIONS!, `${attempt}\n`);
  throw new Error(attempt);
}

net.Socket.prototype.connect = refuse;
dgram.Socket.prototype.connect = refuse;
dgram.Socket.prototype.send = refuse;
