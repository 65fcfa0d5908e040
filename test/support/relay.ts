import { once } from 'node:events';
import {
  createServer,
  type IncomingMessage,
  request as forward,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export interface Relayed {
  method: string;
  path: string;
  headers: IncomingMessage['headers'];
  body: string;
}

/** A proxy in front of a test's service that fails as networks do. It serves under a path prefix. */
export class Relay {
  /** What has been passed on. */
  readonly requests: Relayed[] = [];
  private readonly server = createServer((request, response) => {
    this.pass(request, response).catch(() => response.destroy());
  });
  private down = false;
  private shouldLoseReply?: (request: Relayed) => boolean;

  private constructor(private readonly target: string) {}

  static async to(target: string): Promise<Relay> {
    const relay = new Relay(target);
    await once(relay.server.listen(0, '127.0.0.1'), 'listening');
    return relay;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/footnote`;
  }

  /** Drops every connection, and each new one until `restore`. */
  cut(): void {
    this.down = true;
    this.server.closeAllConnections();
  }

  restore(): void {
    this.down = false;
  }

  /** The next such request is carried out, and its reply breaks off after the first byte. */
  loseReplyTo(matches: (request: Relayed) => boolean): void {
    this.shouldLoseReply = matches;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  private async pass(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (this.down) return void response.destroy();
    if (!request.url.startsWith('/footnote/')) return void response.writeHead(404).end();
    const { method, headers } = request;
    const body = await buffer(request);
    const relayed = {
      method,
      headers,
      path: request.url.slice('/footnote'.length),
      body: String(body),
    };
    this.requests.push(relayed);
    const lost = this.shouldLoseReply?.(relayed);
    if (lost) this.shouldLoseReply = undefined;

    const upstream = forward(this.target + relayed.path, { method, headers, agent: false });
    upstream.on('error', () => response.destroy()).end(body);
    response.once('close', () => upstream.destroy());
    const [reply] = await once(upstream, 'response');
    response.writeHead(reply.statusCode, reply.headers).flushHeaders();
    reply.on('error', () => response.destroy());
    if (lost) response.write('{', () => response.destroy());
    else reply.pipe(response);
  }
}
