import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { program, run } from './programs.js';

export interface Exchange {
  path: string;
  body: string;
  /** Passes a body on to the node, by default the one that came. */
  forward(body?: string): Promise<Answer>;
}

interface Answer {
  status: number;
  body: string;
}

/**
 * A proxy for a real OpenSearch node, with TLS and a password as its security plugin would have.
 * It can also answer as a busy or half-failed cluster does, which a test cannot make a real one be.
 */
export class ClusterRelay {
  readonly password = 'p@ss, wörd/7';
  intercept: ((exchange: Exchange) => Promise<Answer>) | undefined;
  private server!: Server;

  private constructor(
    private readonly target: string,
    readonly certificateFile: string,
  ) {}

  static async to(target: string, folder: string): Promise<ClusterRelay> {
    const relay = new ClusterRelay(target, join(folder, 'relay.crt'));
    const keyFile = join(folder, 'relay.key');
    await run(program('openssl'), [
      ...['req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes'],
      ...['-subj', '/CN=relay', '-addext', 'subjectAltName=IP:127.0.0.1'],
      ...['-out', relay.certificateFile, '-keyout', keyFile],
    ]);
    const identity = { cert: readFileSync(relay.certificateFile), key: readFileSync(keyFile) };
    relay.server = createServer(identity, (request, response) => {
      relay.pass(request, response).catch(() => response.destroy());
    });
    await once(relay.server.listen(0, '127.0.0.1'), 'listening');
    return relay;
  }

  settings(password = this.password) {
    const { port } = this.server.address() as AddressInfo;
    return {
      FOOTNOTE_SEARCH_URL: `https://footnote:${encodeURIComponent(password)}@127.0.0.1:${port}`,
      FOOTNOTE_SEARCH_CA_FILE: this.certificateFile,
    };
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  private async pass(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url: path, headers } = request;
    const credentials = Buffer.from(`footnote:${this.password}`).toString('base64');
    if (headers.authorization !== `Basic ${credentials}`) return void response.writeHead(401).end();
    const body = await text(request);
    const forward = async (sent = body) => {
      const type = { 'content-type': headers['content-type'] ?? 'application/json' };
      const reply = await fetch(this.target + path, { method, headers: type, body: sent || null });
      return { status: reply.status, body: await reply.text() };
    };
    const answer = await (this.intercept?.({ path, body, forward }) ?? forward());
    response.writeHead(answer.status, { 'content-type': 'application/json' }).end(answer.body);
  }
}
