import { SourceFailure } from '../connector.js';
import { displayUrl } from '../network-failure.js';
import { MAX_REDIRECTS } from '../source-http.js';
import { type CrawledUrls, leadsToLogin } from './crawler.js';
import { isPageList } from './page-lists.js';
import { readRobots, type Robots } from './robots.js';
import { SiteArea } from './site-area.js';
import { endlessRedirects, type SiteClient } from './site-client.js';
import { accessDenied, type Visit, visit } from './visit.js';

interface Start {
  url: URL;
  area: SiteArea;
  robots: Robots;
  /** Absent for a sitemap, which is not read as a page. */
  visited?: Visit;
}

/**
 * Resolves the start URL, which may redirect to the same path at another origin, such as HTTPS or
 * www.
 */
export async function findStart(client: SiteClient, first: URL, earlier: CrawledUrls) {
  let url = first;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const start: Start = { url, area: new SiteArea(url), robots: await readRobots(client, url) };
    client.http.intervalMs = start.robots.delayMs;
    if (!start.robots.allows(url)) {
      const message = `The robots.txt of ${url.host} forbids ${displayUrl(url)}. Allow the user agent Footnote there.`;
      throw new SourceFailure('SOURCE_ACCESS_DENIED', message);
    }
    if (isPageList(url)) return start;
    const known = earlier.get(url.href)?.outcome;
    start.visited = await visit(client, url, known?.kind === 'page' ? known : undefined);
    const { outcome } = start.visited;
    if (outcome.kind !== 'redirect' || start.area.contains(new URL(outcome.to))) return start;
    const to = new URL(outcome.to);
    const isSamePath = to.pathname.replace(/\/$/, '') === url.pathname.replace(/\/$/, '');
    if (leadsToLogin(start.area, url, outcome)) throw accessDenied(url, 'leads to a login page');
    if (!isSamePath || (to.search && to.search !== url.search)) {
      const message = `${displayUrl(url)} redirects to ${displayUrl(to)}. If the site has moved, change the source's URL. If that is a login, give the source a header or a cookie.`;
      throw new SourceFailure('SOURCE_INCOMPLETE', message);
    }
    url = to;
  }
  throw endlessRedirects(first);
}
