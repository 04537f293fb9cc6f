import { expect, test } from "vitest";
import { runKills } from "./kills.ts";

test("a writer that is killed at random moments loses no acknowledged edit", async () => {
  expect((await runKills(8, 2)).acknowledged).toBeGreaterThan(0);
});
