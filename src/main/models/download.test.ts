import { hash } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ensureModel, modelFolder } from "./download.ts";

const content = Buffer.from(Array.from({ length: 200_000 }, (_, index) => index % 251));
const model = {
  repository: "maker/tiny",
  commit: "c0ffee",
  files: [{ name: "weights", bytes: content.length, sha256: hash("sha256", content) }],
};

const whole = (_, response) => response.end(content);
const rest = (request, response) =>
  response.writeHead(206).end(content.subarray(Number(/\d+/.exec(request.headers.range)[0])));
const cutOff = (_, response) => {
  response
    .writeHead(200, { "content-length": content.length })
    .write(content.subarray(0, 50_000), () => response.socket.end());
};

/** A hub on loopback that gives these answers in turn. */
async function hub(...answers) {
  const requests = [];
  const server = createServer((request, response) => answers[requests.push(request) - 1](request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const modelsDir = await mkdtemp(join(tmpdir(), "tercet-models-"));
  onTestFinished(async () => {
    server.close().closeAllConnections();
    await rm(modelsDir, { recursive: true });
  });
  const local = (url, options) => fetch(`http://127.0.0.1:${server.address().port}${new URL(url).pathname}`, options);
  const folder = modelFolder(modelsDir, model);
  const isInstalled = async () =>
    (await readdir(folder)).includes("weights") && content.equals(await readFile(join(folder, "weights")));
  return { store: { modelsDir, fetch: local }, requests, isInstalled };
}

test("a model is fetched once, at its commit, even by two callers at a time", async () => {
  const { store, requests, isInstalled } = await hub(whole);
  const fractions = [];
  const options = { onProgress: ({ fraction }) => fractions.push(fraction) };
  await Promise.all([ensureModel(model, store, options), ensureModel(model, store, options)]);
  await ensureModel(model, store);
  expect(requests.map(({ url }) => url)).toEqual(["/maker/tiny/resolve/c0ffee/weights"]);
  expect([await isInstalled(), fractions.at(-1)]).toEqual([true, 1]);
});

test.each([
  ["honours", rest],
  ["ignores", whole],
])("a download that was cut off resumes from a server that %s the range", async (_, answer) => {
  const { store, requests, isInstalled } = await hub(cutOff, answer);
  await expect(ensureModel(model, store)).rejects.toMatchObject({ code: "download-failed" });
  expect(await isInstalled()).toBe(false);
  await ensureModel(model, store);
  expect(requests[1].headers.range).toMatch(/^bytes=[1-9]\d*-$/);
  expect(await isInstalled()).toBe(true);
});

test.each([
  ["an error status", (_, response) => response.writeHead(503).end("busy"), /weights of maker\/tiny.*status 503/],
  ["a login page", (_, response) => response.end("<html>Sign in</html>"), /weights of maker\/tiny.*checksum/],
  ["other bytes", (_, response) => response.end(content.toReversed()), /checksum/],
])("%s is refused, and does not spoil the next try", async (_, answer, message) => {
  const { store, isInstalled } = await hub(answer, whole);
  await expect(ensureModel(model, store)).rejects.toThrow(message);
  await ensureModel(model, store);
  expect(await isInstalled()).toBe(true);
});
