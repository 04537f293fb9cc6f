import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { get, type IncomingMessage } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createORPCClient } from "@orpc/client";
import { RPCLink } from "@orpc/client/websocket";
import { os, type RouterClient } from "@orpc/server";
import { afterAll, beforeAll, expect, test } from "vitest";
import { WebSocket, type ClientOptions } from "ws";
import { serve, type LoopbackServer } from "./serve.ts";

const router = { ping: os.handler(() => "pong") };
let folder: string;
let server: LoopbackServer;
let address: URL;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "tercet-"));
  await mkdir(join(folder, "renderer"));
  await writeFile(join(folder, "renderer", "index.html"), "the page");
  await writeFile(join(folder, "private.txt"), "private");
  server = await serve(router, join(folder, "renderer"));
  address = new URL(server.url);
});

afterAll(async () => {
  await server.close();
  await rm(folder, { recursive: true });
});

async function request(path: string, host = address.host) {
  const [response] = (await once(
    get({ host: address.hostname, port: address.port, path, headers: { host } }),
    "response",
  )) as [IncomingMessage];
  return { status: response.statusCode, body: await text(response) };
}

async function connect(token: string, options: ClientOptions) {
  const socket = new WebSocket(`ws://${address.host}/${token}`, options);
  await once(socket, "open");
  return socket;
}

test("serves the page on loopback only", async () => {
  expect(address.hostname).toBe("127.0.0.1");
  expect(await request("/")).toEqual({ status: 200, body: "the page" });
});

test("refuses the page under another host name", async () => {
  expect((await request("/", `other.test:${address.port}`)).status).toBe(403);
});

test.each(["/../private.txt", "/%2e%2e/private.txt", "/%"])("serves nothing for %s", async (path) => {
  expect((await request(path)).status).toBe(404);
});

test("answers calls from its own window", async () => {
  const socket = await connect(address.hash.slice(1), { origin: address.origin });
  const client: RouterClient<typeof router> = createORPCClient(new RPCLink({ websocket: socket }));
  expect(await client.ping()).toBe("pong");
  socket.close();
});

test("refuses a missing or wrong token", async () => {
  const token = address.hash.slice(1);
  for (const wrong of ["", "x".repeat(token.length), token.slice(1), `${token}x`]) {
    await expect(connect(wrong, { origin: address.origin })).rejects.toThrow("403");
  }
});

test("refuses the right token from another origin or host", async () => {
  const token = address.hash.slice(1);
  await expect(connect(token, {})).rejects.toThrow("403");
  await expect(connect(token, { origin: "http://other.test" })).rejects.toThrow("403");
  await expect(connect(token, { origin: address.origin, headers: { host: "other.test" } })).rejects.toThrow("403");
});

test("each launch has its own token", async () => {
  const second = await serve(router, join(folder, "renderer"));
  await second.close();
  expect(new URL(second.url).hash).not.toBe(address.hash);
});
