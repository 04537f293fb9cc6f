const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

/** Finds the objects at one depth of a JSON text that arrives in pieces. It checks nothing. */
export class Scanner {
  readonly #wanted: number;
  #state = { depth: 0, inString: false, isEscaped: false, inObject: false };

  constructor(depth: number) {
    this.#wanted = depth;
  }

  /** Every string, list and object so far has been closed. */
  get isAtRest(): boolean {
    return this.#state.depth <= 0 && !this.#state.inString;
  }

  /** Where objects start and end in the next piece, in turn. */
  cutsIn(piece: string): number[] {
    const cuts: number[] = [];
    let { depth, inString, isEscaped, inObject } = this.#state;
    for (let index = 0; index < piece.length; index++) {
      const code = piece.charCodeAt(index);
      if (inString) {
        inString = isEscaped || code !== QUOTE;
        isEscaped = !isEscaped && code === BACKSLASH;
      } else if (code === QUOTE) {
        inString = true;
      } else if (code === OPEN_OBJECT || code === OPEN_LIST) {
        if (depth++ !== this.#wanted || code !== OPEN_OBJECT) continue;
        cuts.push(index);
        inObject = true;
      } else if ((code === CLOSE_OBJECT || code === CLOSE_LIST) && --depth === this.#wanted && inObject) {
        cuts.push(index + 1);
        inObject = false;
      }
    }
    this.#state = { depth, inString, isEscaped, inObject };
    return cuts;
  }
}
