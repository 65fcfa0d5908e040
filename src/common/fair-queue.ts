/**
 * Runs at most `limit` jobs at once. A free slot goes to the waiting caller with the fewest running
 * jobs, and ties go round robin, so one caller's batch delays another caller by one job at most.
 */
export class FairQueue {
  private readonly waiting = new Map<string, Set<() => void>>();
  private readonly running: string[] = [];

  /** `limit` may be changed at any time. */
  constructor(public limit: number) {}

  get active(): number {
    return this.running.length;
  }

  /** Rejects with the reason of `signal` if that aborts before the work has started. */
  async run<T>(caller: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    await this.acquire(caller, signal);
    try {
      return await work();
    } finally {
      this.running.splice(this.running.indexOf(caller), 1);
      this.admit();
    }
  }

  private acquire(caller: string, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const queue = this.waiting.get(caller) ?? new Set();
      const leave = () => {
        queue.delete(start);
        if (queue.size === 0) this.waiting.delete(caller);
        reject(signal.reason as Error);
      };
      const start = () => {
        signal.removeEventListener('abort', leave);
        resolve();
      };
      signal.addEventListener('abort', leave, { once: true });
      this.waiting.set(caller, queue.add(start));
      this.admit();
    });
  }

  private admit(): void {
    const runningFor = (caller: string) => this.running.filter((name) => name === caller).length;
    while (this.active < this.limit && this.waiting.size > 0) {
      const [caller, queue] = [...this.waiting].reduce((best, next) =>
        runningFor(next[0]) < runningFor(best[0]) ? next : best,
      );
      const start = queue.values().next().value as () => void;
      queue.delete(start);
      this.waiting.delete(caller);
      if (queue.size > 0) this.waiting.set(caller, queue);
      this.running.push(caller);
      start();
    }
  }
}
