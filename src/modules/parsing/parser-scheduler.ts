import { MEBIBYTE } from './limits.js';

/** A document of this many bytes takes about a second, and may not use the spare thread. */
export const LARGE_DOCUMENT_BYTES = MEBIBYTE;

interface QueuedParse {
  isLarge: boolean;
  /**
   * The arrival time plus the estimated parse time, so small documents go first and large ones do
   * not starve.
   */
  rank: number;
  start: () => void;
}

/** Decides which document is read next. Smaller ones go first, and one thread is kept for them. */
export class ParserScheduler {
  private readonly waiting: QueuedParse[] = [];
  private readonly running = new Set<QueuedParse>();

  /** `threads` does not count the spare thread. */
  constructor(private readonly threads: number) {}

  async run<Result>(bytes: number, work: () => Promise<Result>): Promise<Result> {
    const rank = performance.now() + (1000 * bytes) / LARGE_DOCUMENT_BYTES;
    const job: QueuedParse = {
      isLarge: bytes >= LARGE_DOCUMENT_BYTES,
      rank,
      start: () => undefined,
    };
    await new Promise<void>((resolve) => {
      job.start = resolve;
      this.waiting.splice(this.waiting.findLastIndex((other) => other.rank <= rank) + 1, 0, job);
      this.startNext();
    });
    try {
      return await work();
    } finally {
      this.running.delete(job);
      this.startNext();
    }
  }

  private startNext(): void {
    for (;;) {
      const large = [...this.running].filter(({ isLarge }) => isLarge).length;
      const isFree = this.running.size < this.threads;
      const hasSpare = large === this.threads && this.running.size === large;
      const at = isFree ? 0 : hasSpare ? this.waiting.findIndex(({ isLarge }) => !isLarge) : -1;
      const [next] = at < 0 ? [] : this.waiting.splice(at, 1);
      if (!next) return;
      this.running.add(next);
      next.start();
    }
  }
}
