import type { LookupAddress } from 'node:dns';
import http, { type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { isIP, type TcpNetConnectOpts } from 'node:net';
import { checkServerIdentity } from 'node:tls';
import { OperatorError } from '../operator-error.js';
import { PRODUCT_VERSION } from '../product.js';
import { agentThrough, proxyFor } from './proxy.js';

export interface Outgoing {
  headers: Record<string, string>;
  /** JSON. It makes the request a POST. */
  body?: string;
  /** With 0, the reply's body is not waited for. */
  maxReplyBytes: number;
  /** The only time limit. */
  signal: AbortSignal;
  /**
   * For a request that may be repeated. The other side may have closed a pooled connection, and
   * then nobody can say whether the request arrived.
   */
  pooled?: boolean;
  /**
   * Connect to these instead of resolving the host. A proxy is also given an address and not the
   * name.
   */
  addresses?: LookupAddress[];
  /** Bypasses any proxy. */
  direct?: boolean;
}

/**
 * The outcome of a request. `unsent` means that no connection was made, and `unanswered` that the
 * request may have arrived. `body` is null when it is over the limit.
 */
export type Exchange =
  | { kind: 'unsent' | 'unanswered'; code: string }
  | { kind: 'answered'; status: number; headers: IncomingHttpHeaders; body: Buffer | null };

class ProxyRefusal extends Error {
  constructor(status: number) {
    super(`the proxy answered ${status}`);
  }
}

/**
 * One request, with no redirect and no retry. It never rejects. `fetch` would not say whether the
 * request left, refuses some ports, and gives up on a silent server after five minutes.
 */
export async function exchange(url: URL, outgoing: Outgoing): Promise<Exchange> {
  const secure = url.protocol === 'https:';
  let kind: 'unsent' | 'unanswered' = 'unsent';
  const connected = () => (kind = 'unanswered');
  try {
    const options = { ...optionsOf(url, outgoing), ...(await routeTo(url, outgoing)) };
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      const request = (secure ? https : http).request(url, options, resolve);
      request
        .on('socket', (socket) => {
          if (request.reusedSocket || !(secure || socket.connecting)) connected();
          else socket.once(secure ? 'secureConnect' : 'connect', connected);
        })
        .on('proxyConnect', ({ statusCode }: { statusCode: number }) => {
          if (statusCode !== 200) reject(new ProxyRefusal(statusCode));
        })
        .on('error', reject)
        // A reply that switches protocols closes the request with neither a response nor an error.
        .on('close', () => reject(new Error('Closed with no reply.')))
        .end(outgoing.body);
    });
    const body = await readUpTo(outgoing.maxReplyBytes, reply);
    return { kind: 'answered', status: reply.statusCode ?? 0, headers: reply.headers, body };
  } catch (error) {
    if (error instanceof ProxyRefusal || error instanceof OperatorError)
      return { kind: 'unsent', code: error.message };
    return { kind, code: (error as NodeJS.ErrnoException).code ?? 'no reply' };
  }
}

async function routeTo(
  url: URL,
  { addresses, direct, pooled, signal }: Outgoing,
): Promise<RequestOptions & Pick<TcpNetConnectOpts, 'autoSelectFamily'>> {
  const proxy = direct ? undefined : proxyFor(url);
  if (!proxy) {
    return {
      ...(!pooled && { agent: false }),
      ...(addresses && {
        lookup: (_hostname, _options, answer) => setImmediate(answer, null, addresses),
        autoSelectFamily: true,
      }),
    };
  }
  const name = url.hostname.replace(/^\[|\]$/g, '');
  const pinned = addresses?.find(({ family }) => family === 4) ?? addresses?.[0];
  const tunnel = url.protocol === 'https:' || pinned !== undefined;
  return {
    agent: await agentThrough(proxy, { tunnel, signal }),
    hostname: pinned?.address ?? name,
    ...(!isIP(name) && { servername: name }),
    checkServerIdentity: (_hostname, certificate) => checkServerIdentity(name, certificate),
  };
}

function optionsOf({ host }: URL, { headers, body, signal }: Outgoing): RequestOptions {
  return {
    signal,
    method: body === undefined ? 'GET' : 'POST',
    headers: {
      host,
      'user-agent': `Footnote/${PRODUCT_VERSION}`,
      ...(body !== undefined && { 'content-type': 'application/json' }),
      ...headers,
    },
  };
}

async function readUpTo(maxBytes: number, reply: IncomingMessage): Promise<Buffer | null> {
  if (maxBytes === 0) {
    reply.destroy();
    return null;
  }
  const parts: Buffer[] = [];
  let bytes = 0;
  for await (const part of reply as AsyncIterable<Buffer>) {
    bytes += part.length;
    if (bytes > maxBytes) return null;
    parts.push(part);
  }
  return Buffer.concat(parts);
}
