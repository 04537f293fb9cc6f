import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";

/** A fast annotator's pause between keys. */
const PAUSE_MS = 120;

/** What shows that an input has taken effect: the text of the first match changes, and then passes both tests. */
export interface Effect {
  readonly selector: string;
  readonly includes?: string;
  readonly excludes?: string;
}

/**
 * Milliseconds from the browser's receipt of an input to the end of the frame that shows its effect.
 * It is measured inside the page, so Playwright's own delays do not count. An input without effect is an error.
 */
export async function timeToPaint(page: Page, effect: Effect, send: () => Promise<void>): Promise<number> {
  // The end of the previous edit's saving must not pass for the effect of this input.
  await page.locator("li[aria-busy=true]").waitFor({ state: "detached" });
  const probe = await page.evaluateHandle(({ selector, includes = "", excludes }) => {
    const read = (): string => document.querySelector(selector)?.textContent ?? "";
    const inputs = new AbortController();
    let input: { readonly time: number; readonly before: string } | undefined;
    const receive = ({ timeStamp }: Event): void => {
      input = { time: timeStamp, before: read() };
    };
    for (const type of ["keydown", "beforeinput", "pointerup"]) {
      window.addEventListener(type, receive, { capture: true, signal: inputs.signal });
    }
    const { promise, resolve, reject } = Promise.withResolvers<number>();
    const deadline = setTimeout(() => reject(new Error(`Nothing changed in ${selector}`)), 120_000);
    const observer = new MutationObserver(() => {
      if (!input || read() === input.before || !read().includes(includes) || (excludes && read().includes(excludes)))
        return;
      observer.disconnect();
      inputs.abort();
      clearTimeout(deadline);
      // A task posted from an animation frame runs once that frame has been painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - input!.time);
      requestAnimationFrame(() => port2.postMessage(null));
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
    return { promise };
  }, effect);
  const painted = probe.evaluate(({ promise }) => promise);
  // The pause comes here, so that the page is not still busy with Playwright's scripts when the input arrives.
  await sleep(PAUSE_MS);
  await send();
  return painted.finally(() => probe.dispose());
}
