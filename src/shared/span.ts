/** A half-open range of UTF-16 code units. Only import and export use another unit. */
export type Span = readonly [start: number, end: number];
