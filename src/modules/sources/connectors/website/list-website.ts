import { fingerprint } from '../../../../common/hashing.js';
import { PathFilter } from '../../../../common/path-filter.js';
import { documentIdFault } from '../../../corpus/index.js';
import { type ListingEntry, type Listing, SourceFailure } from '../connector.js';
import { entryNote } from '../entry-notes.js';
import { displayUrl } from '../network-failure.js';
import type { SyncSession } from '../sync-session.js';
import { choosePages, type ChosenPage } from './choose-pages.js';
import { type CrawledUrl, type CrawledUrls, Crawler, type CrawlTarget } from './crawler.js';
import { findStart } from './find-start.js';
import { assertNoOutage } from './outage.js';
import { isPageList, PageLists } from './page-lists.js';
import { SiteClient } from './site-client.js';
import { visit } from './visit.js';

interface SiteState {
  /**
   * A fingerprint of the URL and options. If they change, unchanged pages are fetched again for
   * their links.
   */
  settings: string;
  crawled: [string, CrawledUrl][];
}

export async function listWebsite(session: SyncSession): Promise<Omit<Listing, 'close'>> {
  const { source, context } = session;
  const settings = fingerprint([source.url, source.options]);
  const earlier = previousCrawl(context.state as Partial<SiteState> | null, settings);
  const client = new SiteClient(session);
  const { url, area, robots, visited } = await findStart(client, new URL(source.url), earlier);
  const site = { start: url, client, area, robots, earlier, followsLinks: !isPageList(url) };
  const crawler = new Crawler(session, site);
  const lists = new PageLists(client, area, (listed) => crawler.add(listed));
  if (visited) {
    crawler.add(url);
    await lists.discover(robots.sitemaps);
  } else if (!(await lists.read(url))) {
    const message = `${displayUrl(url)} is missing, behind a login, or no list of pages.`;
    throw new SourceFailure('SOURCE_NOT_FOUND', message);
  }
  await crawler.run(new Map(visited && [[url.href, visited]]));

  const pages = choosePages(crawler.crawled, area);
  assertCompleteCrawl(session, crawler, pages, url);
  assertNoOutage(crawler.crawled, earlier, url);
  if (pages.size === 0) throw nothingFound(crawler.crawled, url);
  const state: SiteState = { settings, crawled: [...crawler.crawled].map(withoutQueryOfRedirect) };
  return { ...buildListing(session, site, crawler, pages), revision: null, state };
}

function previousCrawl(state: Partial<SiteState> | null, settings: string): CrawledUrls {
  const crawled: CrawledUrls = new Map(structuredClone(state?.crawled));
  for (const { outcome } of state?.settings === settings ? [] : crawled.values()) {
    if (outcome.kind === 'page') outcome.etag = outcome.lastModified = undefined;
  }
  return crawled;
}

/**
 * Drops a redirect's query before it is stored: it may hold a token, and redirects are always
 * fetched again.
 */
function withoutQueryOfRedirect([href, found]: [string, CrawledUrl]): [string, CrawledUrl] {
  const { outcome } = found;
  if (outcome.kind !== 'redirect') return [href, found];
  return [href, { ...found, outcome: { ...outcome, to: displayUrl(new URL(outcome.to)) } }];
}

function buildListing(
  session: SyncSession,
  site: CrawlTarget,
  crawler: Crawler,
  pages: Map<string, ChosenPage>,
) {
  const filter = new PathFilter(session.source.options);
  const listing: Pick<Listing, 'entries' | 'failed' | 'skipped'> = {
    entries: [],
    failed: [],
    skipped: [],
  };
  for (const [path, { href, hash, encoding }] of pages) {
    if (!filter.takes(path)) continue;
    const read = () =>
      crawler.downloaded.has(href) ? session.scratch.get(href) : readAgain(site.client, href);
    const entry: ListingEntry = {
      path,
      url: href,
      fingerprint: fingerprint([href, hash]),
      encoding,
      read,
    };
    if (documentIdFault(path) === null) listing.entries.push(entry);
    else listing.skipped.push(entryNote(path, 'INVALID_DOCUMENT_ID'));
  }
  const isSamePage = (from: URL, to: URL) =>
    site.area.contains(to) && site.area.pathOf(from) === site.area.pathOf(to);
  const described = new Set(pages.keys());
  for (const [href, { outcome }] of crawler.crawled) {
    const path = crawler.pathOf(href);
    const failure = crawler.failureAt(href);
    const isStored = crawler.isStored(href);
    const isDiverted =
      outcome.kind === 'redirect' &&
      !outcome.permanent &&
      isStored &&
      !isSamePage(new URL(href), new URL(outcome.to));
    const noted = outcome.kind === 'noted' ? outcome.code : isDiverted && 'REDIRECTED';
    const code = failure ? 'PAGE_UNREADABLE' : noted;
    if (!code || described.has(path) || !filter.takes(path)) continue;
    described.add(path);
    const stays = isStored ? code !== 'FORBIDDEN_BY_ROBOTS' : code === 'DOCUMENT_TOO_LARGE';
    (stays || failure ? listing.failed : listing.skipped).push(
      entryNote(path, code, failure?.message),
    );
  }
  return listing;
}

async function readAgain(client: SiteClient, href: string): Promise<Buffer> {
  const { bytes } = await visit(client, new URL(href));
  if (bytes) return bytes;
  throw new SourceFailure(
    'SOURCE_INCOMPLETE',
    `${displayUrl(new URL(href))} went away during the sync.`,
  );
}

/**
 * A page that cannot be read is only reported, unless the sync depends on it: it is the start, it
 * stands for a stored page, or it may be what links to a stored page that the crawl did not reach.
 */
function assertCompleteCrawl(
  { source, context }: SyncSession,
  crawler: Crawler,
  pages: Map<string, ChosenPage>,
  start: URL,
): void {
  const filter = new PathFilter(source.options);
  const isMissed = (path: string) =>
    context.storedPaths.has(path) && !pages.has(path) && filter.takes(path);
  const urls = [...crawler.crawled.keys()].sort();
  const reached = new Set(urls.map((href) => crawler.pathOf(href)));
  const needsAll =
    pages.size === 0 ||
    [...context.storedPaths].some((path) => !reached.has(path) && isMissed(path));
  for (const href of urls) {
    const failure = crawler.failureAt(href);
    if (failure && (needsAll || href === start.href || isMissed(crawler.pathOf(href))))
      throw failure;
  }
}

function nothingFound(crawled: CrawledUrls, start: URL): SourceFailure {
  const outcomes = [...crawled.values()].map(({ outcome }) => outcome);
  if (outcomes.some((outcome) => outcome.kind === 'noted' && outcome.code === 'NEEDS_JAVASCRIPT')) {
    const message = `${displayUrl(start)} needs JavaScript to show its text, and Footnote runs none. Add the site's git repository instead.`;
    return new SourceFailure('SOURCE_NEEDS_JAVASCRIPT', message);
  }
  const message = `No page was found at or below ${displayUrl(start)}. If it is a git remote, give its kind as git.`;
  return new SourceFailure('SOURCE_NOT_FOUND', message);
}
