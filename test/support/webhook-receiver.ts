import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
}

/** A server on loopback that keeps what it is sent. */
export class WebhookReceiver {
  /** The settings that let a deployment reach it. */
  static readonly env = { FOOTNOTE_WEBHOOK_ALLOWED_NETWORKS: '127.0.0.1/32' };
  readonly received: Received[] = [];
  /** By path, the statuses of the next replies. After them it answers 204. */
  readonly replies = new Map<string, number[]>();
  private readonly server = createServer(async (request, response) => {
    const { url: path = '', headers } = request;
    this.received.push({ path, headers, body: await text(request) });
    response.writeHead(this.replies.get(path)?.shift() ?? 204).end();
  });

  static async start(): Promise<WebhookReceiver> {
    const receiver = new WebhookReceiver();
    await once(receiver.server.listen(0, '127.0.0.1'), 'listening');
    return receiver;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  async stop(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }
}
