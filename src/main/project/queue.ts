/** Runs tasks one at a time, in the order in which they were added. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  run<Result>(task: () => Result | PromiseLike<Result>): Promise<Result> {
    const result = this.#last.then(task);
    // The caller gets the failure; the next task runs regardless.
    this.#last = result.catch(() => {});
    return result;
  }
}
