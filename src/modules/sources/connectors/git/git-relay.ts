import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { SourceFailure } from '../connector.js';
import { networkFailure, displayUrl } from '../network-failure.js';
import type { SyncSession } from '../sync-session.js';
import { basicLogin, MAX_REDIRECTS, type Reply, SourceHttp } from '../source-http.js';

const REFS = '/info/refs?service=git-upload-pack';
const PACK = '/git-upload-pack';
const FORWARDED = ['accept', 'content-type', 'content-encoding', 'git-protocol'];

/**
 * Git fetches from this server on loopback, which passes on the two requests of the smart protocol.
 * So every connection goes through the address guard whatever git's version, git never holds the
 * token, and the dumb protocol, in which a server may name other servers, cannot be used.
 */
export async function startGitRelay(session: SyncSession): Promise<string> {
  const relay = new GitRelay(session);
  const secretPath = `/${randomUUID()}`;
  const server = createServer((request, response) => {
    const route = [REFS, PACK].find((known) => request.url === secretPath + known);
    if (!route) return void response.writeHead(404).end();
    relay.forward(route, request, response).catch((error: unknown) => {
      session.stop(networkFailure(new URL(session.source.url), error));
      response.destroy();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  session.onClose(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${secretPath}`;
}

class GitRelay {
  private readonly http: SourceHttp;
  /** Where the repository is, after the redirects of the first request. */
  private remote: string;

  private relayedBytes = 0;

  constructor(private readonly session: SyncSession) {
    const { url, credentials } = session.source;
    // GitHub and GitLab take any name beside a token, and Bitbucket takes this one.
    const { username = 'x-token-auth', token } = credentials;
    this.http = new SourceHttp(session, token ? basicLogin(username, token) : {});
    this.remote = url;
  }

  async forward(route: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const sent = FORWARDED.flatMap((name) => {
      const value = request.headers[name];
      return value ? [[name, String(value)] as const] : [];
    });
    // Some hosts speak the protocol only to a client that says it is git.
    const headers = {
      ...Object.fromEntries(sent),
      'user-agent': request.headers['user-agent'] ?? '',
    };
    const body = route === PACK ? await buffer(request) : undefined;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const url = new URL(this.remote + route);
      const location = await this.http.send(url, { headers, body }, async (reply) => {
        if (route === REFS && reply.location?.href.endsWith(REFS)) return reply.location;
        await this.relayReply(reply, response);
        return undefined;
      });
      if (!location) return;
      this.remote = location.href.slice(0, -REFS.length);
    }
    throw this.failure('SOURCE_INCOMPLETE', 'redirects without end.');
  }

  private async relayReply(
    { status, headers, body }: Reply,
    response: ServerResponse,
  ): Promise<void> {
    const type = headers['content-type'] ?? '';
    if (status === 401 || status === 403) {
      const fault = `answered ${status}. Give the source a token that may read it.`;
      throw this.failure('SOURCE_ACCESS_DENIED', fault);
    }
    if (status !== 200 || !type.startsWith('application/x-git-upload-pack-')) {
      const fault = `answered ${status}, and not as a git server does. Check the URL, and the token if the repository is private.`;
      throw this.failure('SOURCE_NOT_FOUND', fault);
    }
    try {
      await pipeline(
        body,
        (parts) => this.withByteLimit(parts),
        response.writeHead(200, { 'content-type': type }),
      );
    } catch {
      // Git has had a part of the reply, so it cannot be tried again. Git reports what is missing.
      response.destroy();
    }
  }

  /** Packs are counted on disk, but git keeps the rest of a reply, such as its refs, in memory. */
  private async *withByteLimit(parts: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const part of parts) {
      try {
        this.session.checkBytes((this.relayedBytes += part.length));
      } catch (error) {
        this.session.stop(error);
        throw error;
      }
      yield part;
    }
  }

  private failure(code: SourceFailure['code'], fault: string): SourceFailure {
    return new SourceFailure(code, `${displayUrl(new URL(this.remote))} ${fault}`);
  }
}
