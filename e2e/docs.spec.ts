// Runs the `tercet` commands in the shell blocks of the docs, as they are written, in a folder with the files they name.
import { execFile, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { glob, mkdir, readFile, symlink, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { goldDocument } from "../src/main/api/test-labels.ts";
import { CLI } from "./hosts.ts";
import { offlineEnvironment } from "./offline.ts";
import { test, type Workbench } from "./workbench.ts";

/** These keep the models busy for minutes. */
const SLOW_PAGES = ["docs/command-line.md", "docs/examples.md", "docs/rules.md", "docs/models.md"];

/** Where it can run, strace also sees what native code connects to. */
const STRACE = ["-f", "-qq", "--seccomp-bpf", "-e", "trace=connect,sendto,sendmmsg", "-e", "signal=none"];
const canTrace = spawnSync("strace", [...STRACE, "true"]).status === 0;

async function commandsOf(page: string): Promise<string[]> {
  const blocks = (await readFile(page, "utf8")).matchAll(/^```sh\n(.*?)^```/gms);
  return [...blocks].flatMap(([, block]) => block!.split("\n")).filter((line) => /(^|\| )tercet /.test(line));
}

async function prepare(cwd: string) {
  await mkdir(join(cwd, "bin"));
  await symlink(CLI, join(cwd, "bin", "tercet"));
  await mkdir(join(cwd, "articles"));
  for (const number of [4, 6, 7, 9]) await writeFile(join(cwd, "articles", `${number}.txt`), goldDocument(number).text);
  await writeFile(join(cwd, "sentences.txt"), "Ada founded Acme.\nBolt hired Ravi.\n");
  await writeFile(join(cwd, "labels.txt"), "employer\t[X] works for [Y]\n");
  await writeFile(join(cwd, "labelled.json"), JSON.stringify([0, 1, 3].map((number) => goldDocument(number))));
}

async function runAll(tercet: Workbench, pages: string[]) {
  test.skip(process.platform === "win32", "The docs write their commands for a POSIX shell.");
  const cwd = tercet.home;
  await prepare(cwd);
  const env = { ...process.env, ...offlineEnvironment(cwd), PATH: join(cwd, "bin") + delimiter + process.env.PATH };
  const trace = join(cwd, "trace");
  const ran = new Set<string>();
  for (const page of pages) {
    for (const command of await commandsOf(page)) {
      if (ran.has(command) && !command.startsWith("tercet train")) continue;
      ran.add(command);
      await test.step(`${page}: ${command}`, async () => {
        const project = /^tercet open "?([^"#]+)/.exec(command)?.[1]!.trim();
        if (project) {
          // This one runs until it is stopped.
          await tercet.start(join(cwd, project));
          await expect(tercet.sentence).toBeVisible();
          return tercet.stop();
        }
        const shell = ["bash", "-o", "pipefail", "-c", command];
        const [program, ...rest] = canTrace ? ["strace", ...STRACE, "-o", trace, ...shell] : shell;
        await promisify(execFile)(program!, rest, { cwd, env });
        if (existsSync(trace)) expect(await readFile(trace, "utf8")).not.toContain("AF_INET");
      });
    }
  }
  expect(ran.size).toBeGreaterThan(5);
}

/** The first two make the project that the others use. */
async function allPages() {
  const others = (await Array.fromAsync(glob("docs/*.md"))).toSorted();
  return [...new Set(["README.md", "docs/formats.md", ...others])];
}

test("the commands of the README and the quicker pages succeed, offline", async ({ tercet }) => {
  const pages = await allPages();
  await runAll(
    tercet,
    pages.filter((page) => !SLOW_PAGES.includes(page)),
  );
});

test("the commands of every page succeed, offline @release", async ({ tercet }) => {
  await runAll(tercet, await allPages());
});
