import { setTimeout as sleep } from 'node:timers/promises';
import { type FootnoteError, errorFromResponse } from '../../client/footnote-error.js';
import { OperatorError } from '../../common/operator-error.js';
import { Problem } from '../../common/problem.js';

const BACK_OFF_MS = [100, 300, 600, 1000];
/** A service that has answered or dropped a request is probably restarting, and is worth a longer wait. */
const RESTART_BACK_OFF_MS = [...BACK_OFF_MS, ...Array<number>(14).fill(2000)];
const DROPPED = /^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/;
const MAX_THROTTLED_MS = 120_000;

/**
 * Sends requests to the service. It waits out 429s, and retries after a fault only if the request
 * is safe to repeat.
 */
export class Connection {
  private wasReached = false;

  constructor(private readonly serviceUrl: string) {}

  /** Returns a successful response, or throws the `Problem` that the service sent. */
  async send(url: string, init: RequestInit & { headers: Headers }): Promise<Response> {
    const repeatable = init.method !== 'POST' || init.headers.has('idempotency-key');
    let retries = 0;
    const backOff = () => (this.wasReached ? RESTART_BACK_OFF_MS : BACK_OFF_MS).at(retries++);
    const throttledUntil = Date.now() + MAX_THROTTLED_MS;
    for (;;) {
      const outcome = await fetch(url, init).catch(connectionFault);
      if (typeof outcome === 'string') {
        if (DROPPED.test(outcome)) this.wasReached = true;
        const delay = repeatable || outcome === 'ECONNREFUSED' ? backOff() : undefined;
        if (delay === undefined) throw unreachable(this.serviceUrl, outcome);
        await sleep(delay);
        continue;
      }
      this.wasReached = true;
      if (outcome.ok) return outcome;
      const refused = errorFromResponse(outcome, await outcome.json().catch(() => null));
      let delay: number | undefined;
      if (refused.status === 429) delay = refused.retryAfterMs ?? 1000;
      else if (repeatable && refused.transient) delay = backOff();
      if (delay === undefined || Date.now() + delay > throttledUntil) throw problemOf(refused);
      await sleep(delay);
    }
  }
}

export class UnreachableError extends OperatorError {}

export function unreachable(url: string, reason: string): UnreachableError {
  return new UnreachableError(
    `Cannot reach Footnote at ${url} (${reason}). ` +
      'Start it with `npm start` or `footnote serve`, or set FOOTNOTE_URL.',
  );
}

export function connectionFault(error: unknown): string {
  const { cause, message } = error as Error & { cause?: NodeJS.ErrnoException };
  return cause?.code ?? cause?.message ?? message;
}

function problemOf({ status, code, message, traceId }: FootnoteError): Problem {
  const hints = [
    !traceId && 'Check FOOTNOTE_URL.',
    status === 401 && 'Commands take their key from FOOTNOTE_API_KEY.',
    status >= 500 && traceId && `Trace ${traceId}.`,
  ];
  return new Problem(status, code, [message, ...hints.filter(Boolean)].join(' '));
}
