import http, {
  type IncomingHttpHeaders,
  type IncomingMessage,
  type RequestOptions,
} from 'node:http';
import https from 'node:https';
import type { TcpNetConnectOpts } from 'node:net';
import { PRODUCT_VERSION } from '../product.js';

export interface Outgoing extends Pick<TcpNetConnectOpts, 'lookup' | 'autoSelectFamily'> {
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
}

/** `unsent` is certain: no connection was made. `body` is null when it is over the limit. */
export type Exchange =
  | { kind: 'unsent' | 'unanswered'; code: string }
  | { kind: 'answered'; status: number; headers: IncomingHttpHeaders; body: Buffer | null };

/**
 * One request, with no redirect and no retry. It never rejects. `fetch` would not say whether the
 * request left, refuses some ports, and gives up on a silent server after five minutes.
 */
export async function exchange(url: URL, outgoing: Outgoing): Promise<Exchange> {
  const secure = url.protocol === 'https:';
  let kind: 'unsent' | 'unanswered' = 'unsent';
  const connected = () => (kind = 'unanswered');
  try {
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      const request = (secure ? https : http).request(url, optionsOf(outgoing), resolve);
      request
        .on('socket', (socket) => {
          if (request.reusedSocket) connected();
          else socket.once(secure ? 'secureConnect' : 'connect', connected);
        })
        .on('error', reject)
        // A reply that switches protocols closes the request with neither a response nor an error.
        .on('close', () => reject(new Error('Closed with no reply.')))
        .end(outgoing.body);
    });
    const body = await readUpTo(outgoing.maxReplyBytes, reply);
    return { kind: 'answered', status: reply.statusCode ?? 0, headers: reply.headers, body };
  } catch (error) {
    return { kind, code: (error as NodeJS.ErrnoException).code ?? 'no reply' };
  }
}

function optionsOf({
  headers,
  body,
  pooled,
  maxReplyBytes,
  ...connection
}: Outgoing): RequestOptions {
  return {
    ...connection,
    ...(!pooled && { agent: false }),
    method: body === undefined ? 'GET' : 'POST',
    headers: {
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
