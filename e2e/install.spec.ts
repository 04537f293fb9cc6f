import { exec, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { addressOf } from "./hosts.ts";
import { test } from "./workbench.ts";

async function run(commandLine: string, cwd: string) {
  const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: "skip" };
  return (await promisify(exec)(commandLine, { cwd, env })).stdout.trim();
}

const SOURCES = {
  "a packed file": async (home: string) =>
    join(home, (await run(`npm pack --pack-destination "${home}"`, ".")).split("\n").at(-1)!),
  // It holds what is committed.
  "a git URL": async () => `git+${pathToFileURL(resolve(".")).href}`,
};

for (const [name, source] of Object.entries(SOURCES)) {
  test(`installed from ${name}, tercet extracts and opens the workbench @release`, async ({ tercet, page }) => {
    const folder = join(tercet.home, "my tools");
    await mkdir(folder);
    await run(`npm install --no-audit --no-fund --prefix . "${await source(tercet.home)}"`, folder);

    const printed = await run("echo Ada founded Acme. | npx --no tercet extract", folder);
    expect(JSON.parse(printed).triplets).toMatchObject([{ head: { text: "Ada" }, tail: { text: "Acme" } }]);

    // Electron is not a dependency, so this falls back to the browser by itself.
    const env = { ...process.env, BROWSER: "none", TERCET_HOME: tercet.home };
    const child = spawn(process.execPath, [join("node_modules", "tercet", "out", "main", "cli.js")], {
      cwd: folder,
      env,
    });
    try {
      await page.goto(await addressOf(child));
      await page.getByRole("button", { name: /sample corpus/ }).click();
      await expect(page.getByRole("list", { name: "Triplets" })).toContainText("suggested", { timeout: 120_000 });
    } finally {
      if (child.kill()) await once(child, "exit");
    }
  });
}
