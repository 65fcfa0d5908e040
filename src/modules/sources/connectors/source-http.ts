import type { IncomingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Dispatcher, request } from 'undici';
import { retryAfterMs } from '../../../common/http/retry-after.js';
import { PRODUCT_VERSION } from '../../../common/product.js';
import { SourceFailure } from './connector.js';
import { networkFailure, shown } from './network-failure.js';
import type { Session } from './session.js';

export const ROBOT_NAME = 'Footnote';
export const MAX_REDIRECTS = 10;

/** No attempt starts later than this after the first, so an outage is reported within two minutes. */
const PATIENCE_MS = 65_000;
const BACK_OFF_MS = [250, 1000];
const MAX_ATTEMPTS = 6;

/** What one URL answered, which need not be true of the rest of its server. */
export class UrlFailure extends SourceFailure {}

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  /** Where it redirects to. */
  location?: URL;
  body: Dispatcher.ResponseData['body'];
}

interface Outgoing {
  headers?: Record<string, string>;
  /** It makes the request a POST. */
  body?: Buffer;
}

/** Requests to a source. They follow no redirect, and carry the login only to the source's origin. */
export class SourceHttp {
  /** The least time between two requests. */
  intervalMs = 0;
  private notBefore = 0;

  constructor(
    private readonly session: Session,
    private readonly login: Record<string, string>,
  ) {}

  /** A brief fault is retried, also one in `read`. The reply is dropped once `read` has returned. */
  async send<Result>(
    url: URL,
    outgoing: Outgoing,
    read: (reply: Reply) => Result | Promise<Result>,
  ): Promise<Result> {
    await this.takeTurn();
    const started = Date.now();
    for (let attempt = 1; ; attempt++) {
      let waitMs = BACK_OFF_MS[attempt - 1];
      let failure: SourceFailure;
      let reply: Reply | undefined;
      try {
        reply = await this.attempt(url, outgoing);
        if (reply.status < 500 && ![408, 429].includes(reply.status)) return await read(reply);
        const asked = retryAfterMs(reply.headers, Date.now());
        waitMs = asked ?? waitMs;
        const pause = asked ? ` and asked for a pause of ${Math.ceil(asked / 1000)} s` : '';
        const message = `${shown(url)} answered ${reply.status}${pause}.`;
        const isBusy = reply.status < 500 || Boolean(asked);
        failure = new (isBusy ? SourceFailure : UrlFailure)('SOURCE_UNREACHABLE', message);
      } catch (error) {
        failure = networkFailure(url, error);
        if (failure === error || failure.code === 'ADDRESS_REFUSED') throw failure;
      } finally {
        // A short body is read to its end, which keeps the connection for the next request.
        void reply?.body.dump().catch(() => undefined);
      }
      const resumeAt = Date.now() + (waitMs ?? Infinity);
      if (attempt === MAX_ATTEMPTS || resumeAt > started + PATIENCE_MS) throw failure;
      // The other requests wait too, since it is the whole server that is busy.
      this.notBefore = Math.max(this.notBefore, resumeAt);
      await this.takeTurn();
    }
  }

  private async attempt(url: URL, { headers, body }: Outgoing): Promise<Reply> {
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

  private async takeTurn(): Promise<void> {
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

/** Undefined if there is more than `maxBytes`. What is read counts against the limit of `session`. */
export async function readBody(body: Readable, maxBytes: number, session?: Session) {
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
