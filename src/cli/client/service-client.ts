import { setTimeout as sleep } from 'node:timers/promises';
import { EventSourceParserStream, type EventSourceMessage } from 'eventsource-parser/stream';
import type { Page } from '../../common/api/index.js';
import { OperatorError } from '../../common/operator-error.js';
import { Problem } from '../../common/problem.js';
import { serviceKey, serviceUrl } from './service-address.js';

export interface RequestOptions {
  query?: Record<string, string | number | boolean | undefined>;
  headers?: Record<string, string>;
  /** Bytes go as they are, and anything else as JSON. */
  body?: unknown;
}

const BACK_OFF_MS = [100, 300, 600, 1000];
/** A service that has answered before is probably restarting, and is worth a longer wait. */
const PATIENT_BACK_OFF_MS = [...BACK_OFF_MS, ...Array<number>(14).fill(2000)];
const MAX_THROTTLED_MS = 120_000;
const GATEWAY_FAULTS = [502, 503, 504];

/** Makes an id safe as one segment of a path. */
export const segment = encodeURIComponent;

/** The service's HTTP API. A refusal is thrown as the `Problem` that the service sent. */
export class ServiceClient {
  private hasAnswered = false;

  constructor(
    readonly url = serviceUrl(),
    private readonly key = serviceKey(url),
  ) {}

  get<T>(path: string, query?: RequestOptions['query']): Promise<T> {
    return this.json('GET', path, { query });
  }

  post<T>(path: string, body?: unknown, options?: RequestOptions): Promise<T> {
    return this.json('POST', path, { ...options, body });
  }

  put<T>(path: string, body?: unknown, options?: RequestOptions): Promise<T> {
    return this.json('PUT', path, { ...options, body });
  }

  delete<T>(path: string, options?: RequestOptions): Promise<T> {
    return this.json('DELETE', path, options);
  }

  /** The items of a paged list: all of them, or the first `most`. */
  async list<Item>(
    path: string,
    query?: RequestOptions['query'],
    most = Infinity,
  ): Promise<Item[]> {
    const items: Item[] = [];
    let cursor: string | undefined;
    do {
      const limit = Math.min(100, most - items.length);
      const page: Page<Item> = await this.get(path, { ...query, limit, cursor });
      items.push(...page.items);
      cursor = page.nextCursor ?? undefined;
    } while (cursor && items.length < most);
    return items;
  }

  /** Server-sent events, resumed after a drop, until the service answers 204 or the caller stops. */
  async *events(path: string, lastEventId?: string): AsyncGenerator<EventSourceMessage> {
    const headers: Record<string, string> = { accept: 'text/event-stream' };
    if (lastEventId) headers['last-event-id'] = lastEventId;
    for (;;) {
      const { body } = await this.request('GET', path, { headers });
      if (!body) return;
      const events = body
        .pipeThrough(new TextDecoderStream())
        .pipeThrough(new EventSourceParserStream());
      try {
        for await (const event of events) {
          if (event.id) headers['last-event-id'] = event.id;
          yield event;
        }
      } catch {
        // The next request says whether the service is really gone.
      }
      await sleep(BACK_OFF_MS[0]);
    }
  }

  /** Waits out 429s, and retries after a fault only where that cannot do something twice. */
  async request(method: string, path: string, options: RequestOptions = {}): Promise<Response> {
    const { url, init, repeatable } = this.prepare(method, path, options);
    const backOff = [...(this.hasAnswered ? PATIENT_BACK_OFF_MS : BACK_OFF_MS)];
    const throttledUntil = Date.now() + MAX_THROTTLED_MS;
    for (;;) {
      const outcome = await fetch(url, init).catch((error: unknown) => connectionFault(error));
      if (typeof outcome === 'string') {
        const delay = repeatable || outcome === 'ECONNREFUSED' ? backOff.shift() : undefined;
        if (delay === undefined) throw this.unreachable(outcome);
        await sleep(delay);
        continue;
      }
      this.hasAnswered = true;
      if (outcome.ok) return outcome;
      const problem = await this.problemIn(outcome);
      let delay: number | undefined;
      if (outcome.status === 429) delay = 1000 * (Number(outcome.headers.get('retry-after')) || 1);
      else if (repeatable && GATEWAY_FAULTS.includes(outcome.status)) delay = backOff.shift();
      if (delay === undefined || Date.now() + delay > throttledUntil) throw problem;
      await sleep(delay);
    }
  }

  private async json<T>(method: string, path: string, options?: RequestOptions): Promise<T> {
    const text = await (await this.request(method, path, options)).text();
    try {
      return (text ? JSON.parse(text) : undefined) as T;
    } catch {
      throw new OperatorError(`${this.url} did not answer with JSON. Check FOOTNOTE_URL.`);
    }
  }

  private prepare(method: string, path: string, { query = {}, body, ...options }: RequestOptions) {
    const url = new URL(this.url + path);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    const headers = new Headers({ authorization: `Bearer ${this.key}`, ...options.headers });
    const isJson = body !== undefined && !(body instanceof Uint8Array);
    if (isJson) headers.set('content-type', 'application/json');
    const init = { method, headers, body: isJson ? JSON.stringify(body) : body };
    return { url, init, repeatable: method !== 'POST' || headers.has('idempotency-key') };
  }

  private async problemIn(response: Response): Promise<Problem> {
    const { status } = response;
    const sent = (await response.json().catch(() => null)) as {
      code?: string;
      detail?: string;
      traceId?: string;
    } | null;
    const detail =
      sent?.detail ??
      `${this.url} answered ${status}, and not as Footnote does. Check FOOTNOTE_URL.`;
    const keyHint = status === 401 ? ' Commands take their key from FOOTNOTE_API_KEY.' : '';
    const trace = status >= 500 && sent?.traceId ? ` Trace ${sent.traceId}.` : '';
    return new Problem(status, sent?.code ?? `HTTP_${status}`, detail + keyHint + trace);
  }

  private unreachable(reason: string): OperatorError {
    return new OperatorError(
      `Cannot reach Footnote at ${this.url} (${reason}). ` +
        'Start it with `npm start` or `footnote serve`, or set FOOTNOTE_URL.',
    );
  }
}

function connectionFault(error: unknown): string {
  const { cause, message } = error as Error & { cause?: NodeJS.ErrnoException };
  return cause?.code ?? cause?.message ?? message;
}
