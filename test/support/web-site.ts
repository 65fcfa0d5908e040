import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, relative } from 'node:path';
import { sha256 } from '../../src/common/hashing.js';

export type Responder = (response: ServerResponse, request: IncomingMessage) => unknown;

const MEDIA_TYPES: Partial<Record<string, string>> = {
  '': 'text/html; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.md': 'text/markdown',
  '.txt': 'text/plain',
  '.xml': 'application/xml',
};

/** A small page with a heading, a sentence and links. */
export function htmlPage(title: string, links: string[] = [], head = ''): string {
  const anchors = links.map((link) => `<a href="${link}">More</a>`).join(' ');
  return `<!doctype html><html><head><title>${title}</title>${head}</head><body><nav>${anchors}</nav><main><h1>${title}</h1><p>This page is about ${title}.</p></main></body></html>`;
}

export function sitemapOf(urls: string[]): string {
  const items = urls.map((url) => `<url><loc>${url}</loc></url>`).join('');
  return `<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${items}</urlset>`;
}

/** A static web server on loopback, with ETags. Change `files` to change the site. */
export class WebSite {
  /** By path and query. `/a/` is also answered by `/a/index.html`. */
  readonly files = new Map<string, string | Buffer | Responder>();
  readonly requests: { path: string; headers: IncomingHttpHeaders; status: number }[] = [];
  /** Answers every request in place of the files, for as long as it is set. */
  override?: Responder;
  origin = '';
  private readonly server = createServer((request, response) => {
    const { url: path = '', headers } = request;
    (this.override ?? this.responderFor(path))(response, request);
    this.requests.push({ path, headers, status: response.statusCode });
  });

  static async start(files: Record<string, string | Buffer | Responder> = {}, host = '127.0.0.1') {
    const site = new WebSite();
    for (const [path, content] of Object.entries(files)) site.files.set(path, content);
    await once(site.server.listen(0, host), 'listening');
    site.origin = `http://${host}:${(site.server.address() as AddressInfo).port}`;
    return site;
  }

  /** Adds a built site below `prefix`. */
  addFolder(folder: string, prefix = '/'): void {
    for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
      const path = join(entry.parentPath, entry.name);
      if (entry.isFile()) this.files.set(prefix + relative(folder, path), readFileSync(path));
    }
  }

  /** The paths that were answered with a body, since the last call. */
  takeServed(): string[] {
    const served = this.requests.splice(0).filter(({ status }) => status === 200);
    return served.map(({ path }) => path).sort();
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  private responderFor(path: string): Responder {
    const content = this.files.get(path) ?? this.files.get(`${path}index.html`);
    if (typeof content === 'function') return content;
    if (content === undefined) {
      const isFolder = this.files.has(`${path}/`) || this.files.has(`${path}/index.html`);
      return isFolder ? answer(301, { location: `${path}/` }) : answer(404);
    }
    const etag = `"${sha256(content).slice(0, 16)}"`;
    const type = MEDIA_TYPES[extname(path)] ?? 'application/octet-stream';
    return (response, { headers }) =>
      headers['if-none-match'] === etag
        ? response.writeHead(304, { etag }).end()
        : response.writeHead(200, { etag, 'content-type': type }).end(content);
  }
}

export function answer(
  status: number,
  headers: Record<string, string> = {},
  body?: string | Buffer,
): Responder {
  return (response) => response.writeHead(status, headers).end(body);
}
