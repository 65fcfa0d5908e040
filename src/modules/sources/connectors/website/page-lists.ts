import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { parser as markdown } from '@lezer/markdown';
import { XMLToSitemapIndexStream, XMLToSitemapItemStream } from 'sitemap';
import { yieldIfDue } from '../../../../common/time-slice.js';
import { SourceFailure } from '../connector.js';
import { displayUrl } from '../network-failure.js';
import { tooLarge } from '../sync-session.js';
import { webUrl } from '../source-http.js';
import type { SiteArea } from './site-area.js';
import type { SiteClient } from './site-client.js';

const MAX_SITEMAPS = 500;
const MAX_LLMS_BYTES = 2 * 1024 * 1024;
const SLICE_LENGTH = 65_536;

export const isPageList = ({ pathname }: URL) => /\.xml(\.gz)?$|\/llms\.txt$/i.test(pathname);

/** Reads the sitemaps and the `llms.txt` of a site, and reports each page that they name. */
export class PageLists {
  private readonly seen = new Set<string>();

  constructor(
    private readonly client: SiteClient,
    private readonly area: SiteArea,
    private readonly onPage: (url: URL) => void,
  ) {}

  /**
   * Reads the sitemaps that robots.txt names, and the nearest list of each kind in the area's
   * folder or above.
   */
  async discover(named: URL[]): Promise<void> {
    for (const url of named) await this.read(url);
    for (const name of ['sitemap.xml', 'llms.txt']) {
      let folder = this.area.root;
      while (!(await this.read(new URL(name, folder))) && folder.pathname !== '/') {
        folder = new URL('..', folder);
      }
    }
  }

  /**
   * Reads one list. False if there is none, also where the server answers every path with a page.
   */
  async read(url: URL): Promise<boolean> {
    const isOwn = ({ origin }: URL) => origin === this.area.root.origin;
    if (!isOwn(url)) return false;
    if (this.seen.has(url.href)) return true;
    if (this.seen.size >= MAX_SITEMAPS) throw tooLarge(`has more than ${MAX_SITEMAPS} sitemaps`);
    const { bytes, url: base } = await this.client.getFollowing(url, isOwn);
    if (bytes === 'too large') throw unreadable(url, 'is too large');
    const text = bytes?.toString() ?? '';
    const kind = /<(urlset|sitemapindex)[\s>]/.exec(text.slice(0, 4096))?.[1];
    if (!kind && (!url.pathname.endsWith('.txt') || /^\s*(<|$)/.test(text))) return false;
    this.seen.add(url.href);
    if (!kind && text.length > MAX_LLMS_BYTES) throw unreadable(url, 'is too large');
    const references = kind ? await locationsIn(text, kind, url) : linksInMarkdown(text);
    for (const listed of references.flatMap((reference) => webUrl(reference, base) ?? [])) {
      await yieldIfDue();
      if (kind !== 'sitemapindex') this.onPage(listed);
      else if (isOwn(listed) && !(await this.read(listed))) {
        throw unreadable(listed, 'is named by the index of sitemaps, but is missing');
      }
    }
    return true;
  }
}

async function locationsIn(xml: string, kind: string, url: URL): Promise<string[]> {
  // The parser does not notice a file that ends early.
  const end = xml.lastIndexOf(`</${kind}`);
  const isEmpty = new RegExp(`<${kind}[^<>]*/>`).test(xml.slice(0, 4096));
  if (end < 0 && !isEmpty) throw unreadable(url, 'is cut short');
  const Parser = kind === 'urlset' ? XMLToSitemapItemStream : XMLToSitemapIndexStream;
  const locations: string[] = [];
  try {
    await pipeline(
      Readable.from(slicesOf(xml.trimStart())),
      new Parser({ logger: false }),
      async (items: AsyncIterable<{ url: string }>) => {
        for await (const item of items) if (item.url) locations.push(item.url);
      },
    );
  } catch {
    throw unreadable(url, 'is not well-formed XML');
  }
  return locations;
}

async function* slicesOf(text: string): AsyncGenerator<string> {
  for (let at = 0; at < text.length; at += SLICE_LENGTH) {
    yield text.slice(at, at + SLICE_LENGTH);
    await yieldIfDue();
  }
}

/** Parses one line at a time, since a huge paragraph would block the event loop. */
function linksInMarkdown(text: string): string[] {
  const links: string[] = [];
  for (const line of text.split('\n').map((whole) => whole.trim().slice(0, 4096))) {
    markdown.parse(line).iterate({
      enter: ({ name, from, to }) => {
        if (name === 'URL') links.push(line.slice(from, to).replace(/^<|>$/g, ''));
      },
    });
  }
  return links;
}

function unreadable(url: URL, fault: string): SourceFailure {
  return new SourceFailure('SOURCE_INCOMPLETE', `${displayUrl(url)} ${fault}.`);
}
