import robotsParser from 'robots-parser';
import { ROBOT_NAME, webUrl } from '../source-http.js';
import type { SiteClient } from './site-client.js';

/** RFC 9309 asks that at least this much be read. */
const MAX_BYTES = 500 * 1024;
const MAX_CRAWL_DELAY_SECONDS = 30;

export interface Robots {
  allows(url: URL): boolean;
  delayMs: number;
  sitemaps: URL[];
}

// The package is CommonJS, and its types describe an ES module.
const parse = robotsParser as unknown as typeof robotsParser.default;

/** As RFC 9309 has it, a 4xx allows everything. A 5xx fails the sync, as that of any file does. */
export async function readRobots(client: SiteClient, site: URL): Promise<Robots> {
  const url = new URL('/robots.txt', site);
  // A site behind a login redirects this file too.
  const { bytes } = await client.getFollowing(url, (to) => to.pathname.endsWith('/robots.txt'));
  const rules = parse(url.href, Buffer.isBuffer(bytes) ? bytes.toString('utf8', 0, MAX_BYTES) : '');
  return {
    allows: ({ href }) => rules.isAllowed(href, ROBOT_NAME) !== false,
    delayMs: 1000 * Math.min(rules.getCrawlDelay(ROBOT_NAME) ?? 0, MAX_CRAWL_DELAY_SECONDS),
    sitemaps: rules.getSitemaps().flatMap((sitemap) => webUrl(sitemap, url) ?? []),
  };
}
