import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { PARSING_LIMITS } from '../../../parsing/index.js';
import { type SourceCredentials, SourceFailure } from '../connector.js';
import { displayUrl } from '../network-failure.js';
import type { SyncSession } from '../sync-session.js';
import { basicLogin, MAX_REDIRECTS, readBody, type Reply, SourceHttp } from '../source-http.js';

export interface Fetched extends Omit<Reply, 'body'> {
  url: URL;
  /** Absent unless the status is 200 and the body was wanted. */
  bytes?: Buffer | 'too large';
}

interface FetchOptions {
  headers?: Record<string, string>;
  /** Whether a body of this type is worth reading. */
  wants?: (mediaType: string) => boolean;
}

/** Fetches the files of a website. */
export class SiteClient {
  readonly http: SourceHttp;

  constructor(private readonly session: SyncSession) {
    this.http = new SourceHttp(session, loginOf(session.source.credentials));
  }

  get(url: URL, { headers, wants = () => true }: FetchOptions = {}): Promise<Fetched> {
    const accepted = { accept: 'text/html, */*;q=0.8', 'accept-encoding': 'gzip', ...headers };
    return this.http.send(url, { headers: accepted }, async ({ body, ...reply }) => {
      if (reply.status !== 200 || !wants(mediaTypeOf(reply))) return { ...reply, url };
      const sent = await readBody(body, PARSING_LIMITS.fileBytes, this.session);
      return { ...reply, url, bytes: (sent && (await this.unzipped(sent))) ?? 'too large' };
    });
  }

  /** Follows redirects for as long as `follows` agrees. */
  async getFollowing(
    url: URL,
    follows: (to: URL) => boolean,
    options?: FetchOptions,
  ): Promise<Fetched> {
    let fetched = await this.get(url, options);
    for (let hops = 0; fetched.location && follows(fetched.location); hops++) {
      if (hops === MAX_REDIRECTS) throw endlessRedirects(url);
      fetched = await this.get(fetched.location, options);
    }
    return fetched;
  }

  /**
   * Detects gzip by its first bytes, since a `sitemap.xml.gz` is served with no Content-Encoding.
   */
  private async unzipped(bytes: Buffer): Promise<Buffer | undefined> {
    if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
    try {
      const whole = await promisify(gunzip)(bytes, { maxOutputLength: PARSING_LIMITS.fileBytes });
      this.session.countUnpacked(whole.length);
      return whole;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.session.countUnpacked(PARSING_LIMITS.fileBytes);
      return undefined;
    }
  }
}

export function mediaTypeOf({ headers }: Pick<Reply, 'headers'>): string {
  return headers['content-type']?.split(';')[0]?.trim().toLowerCase() ?? '';
}

export function endlessRedirects(url: URL): SourceFailure {
  return new SourceFailure('SOURCE_INCOMPLETE', `${displayUrl(url)} redirects without end.`);
}

function loginOf({ username, token, headers = [] }: SourceCredentials): Record<string, string> {
  const login = new Map<string, string>();
  for (const line of headers) {
    const colon = line.indexOf(':');
    const [name, value] = [line.slice(0, colon).toLowerCase(), line.slice(colon + 1).trim()];
    const earlier = login.get(name);
    login.set(name, earlier ? [earlier, value].join(name === 'cookie' ? '; ' : ', ') : value);
  }
  const bearer = token && { authorization: `Bearer ${token}` };
  return {
    ...(username ? basicLogin(username, token ?? '') : bearer),
    ...Object.fromEntries(login),
  };
}
