/** Starts operations in the order of their calls, though some must first wait for a device. */
export class Line {
  #last: Promise<unknown> | undefined;

  /** If `ready` rejects, so does the result, and the operation is left out. */
  join<Result>(ready: Promise<unknown> | undefined, start: () => Promise<Result>): Promise<Result> {
    if (!ready && !this.#last) return start();
    const turn = Promise.allSettled([this.#last, ready]);
    const result = turn.then(([, read]) =>
      read.status === "rejected" ? Promise.reject(read.reason) : start(),
    );
    const started = turn.then(() => {
      if (this.#last === started) this.#last = undefined;
    });
    this.#last = started;
    return result;
  }
}
