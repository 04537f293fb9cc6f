export type Lease<Resource> = AsyncDisposable & { readonly resource: Resource };

/** Shares costly resources by key, and keeps the most recently used open while nobody holds them. */
export class Leases<Resource extends AsyncDisposable> {
  /** In order of last use. */
  readonly #entries = new Map<string, { opened: Promise<Resource>; holders: number }>();
  readonly #keptIdle: number;

  constructor(keptIdle: number) {
    this.#keptIdle = keptIdle;
  }

  async take(key: string, open: () => Promise<Resource>): Promise<Lease<Resource>> {
    const entry = this.#entries.get(key) ?? { opened: open(), holders: 0 };
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    entry.holders++;
    const resource = await entry.opened.catch((error: unknown) => {
      this.#entries.delete(key);
      throw error;
    });
    const release = async (): Promise<void> => {
      entry.holders--;
      const surplus = [...this.#entries]
        .filter(([, { holders }]) => holders === 0)
        .toReversed()
        .slice(this.#keptIdle);
      for (const [idleKey] of surplus) this.#entries.delete(idleKey);
      for (const [, { opened }] of surplus) await (await opened)[Symbol.asyncDispose]();
    };
    return { resource, [Symbol.asyncDispose]: release };
  }
}
