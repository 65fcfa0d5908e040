import http, { type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';

export interface ToolRequest {
  url: string;
  headers: OutgoingHttpHeaders;
  /** Makes it a POST. */
  body?: string;
  maxReplyBytes: number;
  signal: AbortSignal;
}

/** `unsent` is certain: no connection was made. `body` is null when it is over the limit. */
export type Exchange =
  | { kind: 'unsent' }
  | { kind: 'unanswered' }
  | { kind: 'answered'; status: number; body: Buffer | null };

/**
 * One request on a connection of its own, with no redirect and no retry. A pooled connection may
 * have been closed by the other side, and then nobody could say whether the request arrived.
 */
export async function exchange(request: ToolRequest): Promise<Exchange> {
  const { url, headers, body, signal } = request;
  const secure = new URL(url).protocol === 'https:';
  const method = body === undefined ? 'GET' : 'POST';
  let failure: Exchange = { kind: 'unsent' };
  try {
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      (secure ? https : http)
        .request(url, { method, headers, signal, agent: false }, resolve)
        .on('socket', (socket) => {
          socket.once(
            secure ? 'secureConnect' : 'connect',
            () => (failure = { kind: 'unanswered' }),
          );
        })
        .on('error', reject)
        .end(body);
    });
    const status = reply.statusCode ?? 0;
    return { kind: 'answered', status, body: await readUpTo(reply, request.maxReplyBytes) };
  } catch {
    return failure;
  }
}

async function readUpTo(reply: AsyncIterable<Buffer>, maxBytes: number): Promise<Buffer | null> {
  const parts: Buffer[] = [];
  let bytes = 0;
  for await (const part of reply) {
    bytes += part.length;
    if (bytes > maxBytes) return null;
    parts.push(part);
  }
  return Buffer.concat(parts);
}
