import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import type { Workbench } from "./workbench.ts";

const SIZES = [
  { width: 1920, height: 1080 },
  { width: 1280, height: 720 },
];

/** Checks what is on screen with axe in both themes. With SCREENSHOTS set to a folder, pictures it there too. */
export async function inspect({ page }: Workbench, name: string) {
  await page.mouse.move(0, 0);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", colorScheme);
    for (const size of process.env.SCREENSHOTS ? SIZES : []) {
      await page.setViewportSize(size);
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${colorScheme}-${size.width}.png` });
    }
    // Legacy mode needs no second page, which Electron could not open.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
    expect.soft(serious, `${name}, ${colorScheme}`).toEqual([]);
  }
}
