/**
 * A fair readers–writer lock over a worker's runs. Most runs share it. A task that is suspected of
 * crashing workers takes it exclusively, so that another crash costs no other task its lease.
 */
export class RunLock {
  private holders = new Set<Promise<unknown>>();
  private lastExclusive: Promise<unknown> = Promise.resolve();

  shared<T>(work: () => Promise<T>): Promise<T> {
    const { holders } = this;
    const done = this.lastExclusive.then(work).finally(() => holders.delete(done));
    holders.add(done);
    return done;
  }

  exclusive<T>(work: () => Promise<T>): Promise<T> {
    const done = Promise.allSettled([this.lastExclusive, ...this.holders]).then(work);
    this.holders = new Set();
    this.lastExclusive = done.catch(() => undefined);
    return done;
  }
}
