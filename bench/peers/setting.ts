/** What every comparison is given. */
export interface Setting {
  /** Holds `stanford`, the jars, and `python`, a virtual environment. */
  readonly peers: string;
  /** Holds `carb` and `lsoie`. */
  readonly data: string;
  /** A folder for files that last as long as the run. */
  readonly scratch: string;
  readonly threads: number;
  /** The most sentences to take from a set. */
  readonly sentences: number;
}
