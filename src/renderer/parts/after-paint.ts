/** A hidden window paints nothing, so the wait ends after this in any case. */
const LONGEST_WAIT_MS = 50;

/** Runs a task once the next frame is painted, so that the work that it starts does not compete with that frame. */
export function afterPaint(task: () => void): void {
  const { promise, resolve } = Promise.withResolvers<void>();
  requestAnimationFrame(() => setTimeout(resolve));
  setTimeout(resolve, LONGEST_WAIT_MS);
  void promise.then(task);
}
