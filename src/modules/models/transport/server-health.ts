const SILENT_AFTER_TIMEOUTS = 2;
const MIN_PATIENCE_MS = 500;
const MIN_TRIAL_GAP_MS = 10_000;

/**
 * What recent calls say about one server. Unlike a circuit breaker it never stops calling, so the
 * first call after a recovery succeeds; it only makes calls to a failing server cheap.
 */
export class ServerHealth {
  /** While true, a call is not retried unless the server itself names a time. */
  failing = false;
  private timeouts = 0;
  private nextTrialAt = 0;

  constructor(private readonly timeoutMs: number) {}

  /**
   * How long the next call may take. A silent server gets a tenth of the timeout, except for an
   * occasional trial, without which one that is merely slow could never be seen to work again.
   */
  allowance(now: number): number {
    if (this.timeouts >= SILENT_AFTER_TIMEOUTS && now < this.nextTrialAt) {
      return Math.min(this.timeoutMs, Math.max(MIN_PATIENCE_MS, this.timeoutMs / 10));
    }
    this.nextTrialAt = now + Math.max(MIN_TRIAL_GAP_MS, 3 * this.timeoutMs);
    return this.timeoutMs;
  }

  record(outcome: 'answered' | 'failed' | 'timed-out'): void {
    this.failing = outcome !== 'answered';
    this.timeouts = outcome === 'timed-out' ? this.timeouts + 1 : 0;
  }
}
