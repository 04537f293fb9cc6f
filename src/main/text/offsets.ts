/** Converts offsets into one text between UTF-16 code units and code points. */
export interface Offsets {
  readonly codePoints: number;
  toCodePoints(codeUnits: number): number;
  toCodeUnits(codePoints: number): number;
}

const same = (offset: number): number => offset;

export function offsetsOf(text: string): Offsets {
  if (!/[\uD800-\uDBFF]/.test(text)) return { codePoints: text.length, toCodePoints: same, toCodeUnits: same };
  const pairs = Array.from(text.matchAll(/[\u{10000}-\u{10FFFF}]/gu), (match) => match.index);

  /** How many surrogate pairs come first and satisfy `isBefore`. */
  function countPairs(isBefore: (index: number) => boolean): number {
    let low = 0;
    let high = pairs.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (isBefore(middle)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  return {
    codePoints: text.length - pairs.length,
    toCodePoints: (offset) => offset - countPairs((index) => pairs[index]! < offset),
    toCodeUnits: (offset) => offset + countPairs((index) => pairs[index]! - index < offset),
  };
}
