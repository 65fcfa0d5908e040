/**
 * Admits a worker's runs in order of arrival. Most share the floor. One that must run alone waits
 * for it to empty, and keeps the rest out until it is done.
 */
export class RunFloor {
  private sharing = new Set<Promise<unknown>>();
  private reserved: Promise<unknown> = Promise.resolve();

  share<T>(work: () => Promise<T>): Promise<T> {
    const { sharing } = this;
    const done = this.reserved.then(work).finally(() => sharing.delete(done));
    sharing.add(done);
    return done;
  }

  alone<T>(work: () => Promise<T>): Promise<T> {
    const done = Promise.allSettled([this.reserved, ...this.sharing]).then(work);
    this.sharing = new Set();
    this.reserved = done.catch(() => undefined);
    return done;
  }
}
