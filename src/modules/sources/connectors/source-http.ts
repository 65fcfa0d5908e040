import type { IncomingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Dispatcher, request } from 'undici';
import { retryAfterMs } from '../../../common/http/retry-after.js';
import { PRODUCT_VERSION } from '../../../common/product.js';
import { SourceFailure } from './connector.js';
import { networkFailure, displayUrl } from './network-failure.js';
import type { SyncSession } from './sync-session.js';

export const ROBOT_NAME = 'Footnote';
export const MAX_REDIRECTS = 10;

/** No attempt starts later than this after the first, so an outage is reported within two minutes. */
const RETRY_WINDOW_MS = 65_000;
const BACK_OFF_MS = [250, 1000];
const MAX_ATTEMPTS = 6;

/** A failure of one URL, which need not affect the rest of its server. */
export class UrlFailure extends SourceFailure {}

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  /** Where it redirects to. */
  location?: URL;
  body: Dispatcher.ResponseData['body'];
}

interface RequestOptions {
  headers?: Record<string, string>;
  /** A body makes the request a POST. */
  body?: Buffer;
}

/**
 * Sends throttled requests to a source. It follows no redirect, and sends the login only to the
 * source's origin.
 */
export class SourceHttp {
  /** The least time between two requests. */
  intervalMs = 0;
  private notBefore = 0;

  constructor(
    private readonly session: SyncSession,
    private readonly login: Record<string, string>,
  ) {}

  /**
   * Sends a request, and retries transient faults, including those in `read`. The reply is dropped
   * after `read`.
   */
  async send<Result>(
    url: URL,
    options: RequestOptions,
    read: (reply: Reply) => Result | Promise<Result>,
  ): Promise<Result> {
    await this.throttle();
    const started = Date.now();
    for (let attempt = 1; ; attempt++) {
      let waitMs = BACK_OFF_MS[attempt - 1];
      let failure: SourceFailure;
      let reply: Reply | undefined;
      try {
        reply = await this.attempt(url, options);
        if (reply.status < 500 && ![408, 429].includes(reply.status)) return await read(reply);
        const retryAfter = retryAfterMs(reply.headers, Date.now());
        waitMs = retryAfter ?? waitMs;
        const pause = retryAfter
          ? ` and asked for a pause of ${Math.ceil(retryAfter / 1000)} s`
          : '';
        const message = `${displayUrl(url)} answered ${reply.status}${pause}.`;
        const isBusy = reply.status < 500 || Boolean(retryAfter);
        failure = new (isBusy ? SourceFailure : UrlFailure)('SOURCE_UNREACHABLE', message);
      } catch (error) {
        failure = networkFailure(url, error);
        if (failure === error || failure.code === 'ADDRESS_REFUSED') throw failure;
      } finally {
        // A short body is read to its end, which keeps the connection for the next request.
        void reply?.body.dump().catch(() => undefined);
      }
      const resumeAt = Date.now() + (waitMs ?? Infinity);
      if (attempt === MAX_ATTEMPTS || resumeAt > started + RETRY_WINDOW_MS) throw failure;
      // The other requests wait too, since it is the whole server that is busy.
      this.notBefore = Math.max(this.notBefore, resumeAt);
      await this.throttle();
    }
  }

  private async attempt(url: URL, { headers, body }: RequestOptions): Promise<Reply> {
    const { dispatcher, signal, source } = this.session;
    const reply = await request(url, {
      dispatcher,
      signal,
      body,
      method: body ? 'POST' : 'GET',
      headers: {
        'user-agent': `${ROBOT_NAME}/${PRODUCT_VERSION}`,
        ...headers,
        ...(url.origin === new URL(source.url).origin && this.login),
      },
    });
    const fields = Object.entries(reply.headers).map(([name, value]) => [name, [value].flat()[0]]);
    const first = Object.fromEntries(fields) as IncomingHttpHeaders;
    const redirects = [301, 302, 303, 307, 308].includes(reply.statusCode) && first.location;
    const location = redirects ? webUrl(redirects, url) : undefined;
    return { status: reply.statusCode, headers: first, location, body: reply.body };
  }

  private async throttle(): Promise<void> {
    const { signal } = this.session;
    signal.throwIfAborted();
    while (Date.now() < this.notBefore) await sleep(this.notBefore - Date.now(), null, { signal });
    this.notBefore = Date.now() + this.intervalMs;
  }
}

/** An http or https URL, without its fragment and its password. */
export function webUrl(reference: string, base: URL): URL | undefined {
  if (reference.length > 2048 || !URL.canParse(reference, base.href)) return undefined;
  const url = new URL(reference, base);
  url.hash = url.username = url.password = '';
  return /^https?:$/.test(url.protocol) ? url : undefined;
}

export function basicLogin(username: string, password: string): Record<string, string> {
  return { authorization: `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}` };
}

/**
 * Reads a body, or gives undefined if it exceeds `maxBytes`. The bytes count against the session's
 * limit.
 */
export async function readBody(body: Readable, maxBytes: number, session?: SyncSession) {
  const parts: Buffer[] = [];
  let bytes = 0;
  for await (const part of body as AsyncIterable<Buffer>) {
    session?.countBytes(part.length);
    bytes += part.length;
    if (bytes > maxBytes) return undefined;
    parts.push(part);
  }
  return Buffer.concat(parts);
}
