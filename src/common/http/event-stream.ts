import type { ServerResponse } from 'node:http';
import type { FastifyReply } from 'fastify';

const HEARTBEAT_MS = 15_000;
const MAX_BUFFERED_BYTES = 256 * 1024;

/**
 * A server-sent event response. Open it only once the request is known to be good, since the
 * status is sent at once. A reader that falls too far behind is dropped, and can resume.
 */
export class EventStream {
  private readonly response: ServerResponse;

  constructor(reply: FastifyReply) {
    void reply.headers({
      'content-type': 'text/event-stream; charset=utf-8',
      'cache-control': 'no-store, no-transform',
      // Without this, nginx holds events back until its buffer fills.
      'x-accel-buffering': 'no',
    });
    this.response = reply.hijack().raw;
    for (const [name, value] of Object.entries(reply.getHeaders())) {
      if (value !== undefined) this.response.setHeader(name, value);
    }
    this.response.flushHeaders();
  }

  /** Sends `frames` until they end or fail. A failure cuts the connection, so clients resume. */
  async pipe(frames: AsyncIterable<string>): Promise<void> {
    const heartbeat = setInterval(() => this.send(': heartbeat\n\n'), HEARTBEAT_MS);
    try {
      for await (const frame of frames) this.send(frame);
      this.response.end();
    } catch {
      this.response.destroy();
    } finally {
      clearInterval(heartbeat);
    }
  }

  private send(frame: string): void {
    if (this.response.writableLength > MAX_BUFFERED_BYTES) this.response.destroy();
    else this.response.write(frame);
  }
}

/** Aborts when the client goes away or the response ends. */
export function whileConnected(reply: FastifyReply): AbortSignal {
  const connection = new AbortController();
  if (reply.raw.destroyed) connection.abort(null);
  else reply.raw.once('close', () => connection.abort(null));
  return connection.signal;
}
