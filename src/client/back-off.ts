import { FootnoteError } from './footnote-error.js';

const FIRST_DELAY_MS = 100;
const MAX_DELAY_MS = 5000;

/** Exponential backoff with jitter. It gives up once one outage has lasted `patienceMs`. */
export class BackOff {
  private failures = 0;
  private deadline?: number;

  constructor(
    private readonly patienceMs: number,
    private readonly signal?: AbortSignal,
  ) {}

  /** Resolves when it is time to try again, and throws if there should be no further attempt. */
  async after(error: unknown): Promise<void> {
    this.signal?.throwIfAborted();
    if (!(error instanceof FootnoteError && error.transient)) throw error;
    this.deadline ??= Date.now() + this.patienceMs;
    // Jitter keeps the clients that one restart dropped from all coming back together.
    const ceiling = Math.min(FIRST_DELAY_MS * 2 ** this.failures++, MAX_DELAY_MS);
    const delay = (error.retryAfterMs ?? 0) + (ceiling * (1 + Math.random())) / 2;
    if (Date.now() + delay > this.deadline) throw error;
    await sleep(delay, this.signal);
    this.signal?.throwIfAborted();
  }

  reset(): void {
    this.failures = 0;
    this.deadline = undefined;
  }
}

function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener('abort', wake);
  });
}
