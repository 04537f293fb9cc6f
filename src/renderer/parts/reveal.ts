/**
 * A ref that brings its element to the middle of its list, if part of it is hidden. A list that moves in a few jumps is
 * calmer, and far cheaper to paint, than one that creeps at every key. It forces no layout.
 */
export function reveal(element: HTMLElement | null): () => void {
  const observer = new IntersectionObserver(([entry]) => {
    observer.disconnect();
    // Fractions of a pixel do not count.
    if (entry!.intersectionRatio < 0.98) entry!.target.scrollIntoView({ block: "center" });
  });
  if (element) observer.observe(element);
  return () => observer.disconnect();
}
