import { fingerprint } from '../../../../common/hashing.js';
import { PathFilter } from '../../../../common/path-filter.js';
import { documentIdFault } from '../../../corpus/index.js';
import { type Entry, type Listing, SourceFailure } from '../connector.js';
import { noteOn } from '../entry-notes.js';
import { shown } from '../network-failure.js';
import type { Session } from '../session.js';
import { choosePages, type ChosenPage } from './choose-pages.js';
import { type CrawledUrl, type CrawledUrls, Crawler, type Site } from './crawler.js';
import { findStart } from './find-start.js';
import { refuseOutage } from './outage.js';
import { isPageList, PageLists } from './page-lists.js';
import { SiteClient } from './site-client.js';
import { visit } from './visit.js';

interface SiteState {
  /** Of the URL and the options. Under others, an unchanged page may have links that were not taken. */
  settings: string;
  crawled: [string, CrawledUrl][];
}

export async function listWebsite(session: Session): Promise<Omit<Listing, 'close'>> {
  const { source, context } = session;
  const settings = fingerprint([source.url, source.options]);
  const earlier = crawledIn(context.state as Partial<SiteState> | null, settings);
  const client = new SiteClient(session);
  const { url, area, robots, visited } = await findStart(client, new URL(source.url), earlier);
  const site = { start: url, client, area, robots, earlier, followsLinks: !isPageList(url) };
  const crawler = new Crawler(session, site);
  const lists = new PageLists(client, area, (listed) => crawler.add(listed));
  if (visited) {
    crawler.add(url);
    await lists.discover(robots.sitemaps);
  } else if (!(await lists.read(url))) {
    const message = `${shown(url)} is missing, behind a login, or no list of pages.`;
    throw new SourceFailure('SOURCE_NOT_FOUND', message);
  }
  await crawler.run(new Map(visited && [[url.href, visited]]));

  const pages = choosePages(crawler.crawled, area);
  refusePartial(session, crawler, pages, url);
  refuseOutage(crawler.crawled, earlier, url);
  if (pages.size === 0) throw nothingFound(crawler.crawled, url);
  const state: SiteState = { settings, crawled: [...crawler.crawled].map(withoutQueryOfRedirect) };
  return { ...describe(session, site, crawler, pages), revision: null, state };
}

function crawledIn(state: Partial<SiteState> | null, settings: string): CrawledUrls {
  const crawled: CrawledUrls = new Map(structuredClone(state?.crawled));
  for (const { outcome } of state?.settings === settings ? [] : crawled.values()) {
    if (outcome.kind === 'page') outcome.etag = outcome.lastModified = undefined;
  }
  return crawled;
}

/** It may hold a token, and a redirect is asked for afresh each time. */
function withoutQueryOfRedirect([href, found]: [string, CrawledUrl]): [string, CrawledUrl] {
  const { outcome } = found;
  if (outcome.kind !== 'redirect') return [href, found];
  return [href, { ...found, outcome: { ...outcome, to: shown(new URL(outcome.to)) } }];
}

function describe(session: Session, site: Site, crawler: Crawler, pages: Map<string, ChosenPage>) {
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
    const entry: Entry = {
      path,
      url: href,
      fingerprint: fingerprint([href, hash]),
      encoding,
      read,
    };
    if (documentIdFault(path) === null) listing.entries.push(entry);
    else listing.skipped.push(noteOn(path, 'INVALID_DOCUMENT_ID'));
  }
  const isSamePage = (one: URL, other: URL) =>
    site.area.holds(other) && site.area.pathOf(one) === site.area.pathOf(other);
  const described = new Set(pages.keys());
  for (const [href, { outcome }] of crawler.crawled) {
    const path = crawler.pathOf(href);
    const failure = crawler.failureAt(href);
    const isHeld = crawler.isHeld(href);
    const isDiverted =
      outcome.kind === 'redirect' &&
      !outcome.permanent &&
      isHeld &&
      !isSamePage(new URL(href), new URL(outcome.to));
    const noted = outcome.kind === 'noted' ? outcome.code : isDiverted && 'REDIRECTED';
    const code = failure ? 'PAGE_UNREADABLE' : noted;
    if (!code || described.has(path) || !filter.takes(path)) continue;
    described.add(path);
    const stays = isHeld ? code !== 'FORBIDDEN_BY_ROBOTS' : code === 'DOCUMENT_TOO_LARGE';
    (stays || failure ? listing.failed : listing.skipped).push(
      noteOn(path, code, failure?.message),
    );
  }
  return listing;
}

async function readAgain(client: SiteClient, href: string): Promise<Buffer> {
  const { bytes } = await visit(client, new URL(href));
  if (bytes) return bytes;
  throw new SourceFailure(
    'SOURCE_INCOMPLETE',
    `${shown(new URL(href))} went away during the sync.`,
  );
}

/**
 * A page that cannot be read is only reported, unless the sync depends on it: it is the start, it
 * stands for a stored page, or it may be what links to a stored page that the crawl did not reach.
 */
function refusePartial(
  { source, context }: Session,
  crawler: Crawler,
  pages: Map<string, ChosenPage>,
  start: URL,
): void {
  const filter = new PathFilter(source.options);
  const isMissed = (path: string) =>
    context.held.has(path) && !pages.has(path) && filter.takes(path);
  const urls = [...crawler.crawled.keys()].sort();
  const reached = new Set(urls.map((href) => crawler.pathOf(href)));
  const needsAll =
    pages.size === 0 || [...context.held].some((path) => !reached.has(path) && isMissed(path));
  for (const href of urls) {
    const failure = crawler.failureAt(href);
    if (failure && (needsAll || href === start.href || isMissed(crawler.pathOf(href))))
      throw failure;
  }
}

function nothingFound(crawled: CrawledUrls, start: URL): SourceFailure {
  const outcomes = [...crawled.values()].map(({ outcome }) => outcome);
  if (outcomes.some((outcome) => outcome.kind === 'noted' && outcome.code === 'NEEDS_JAVASCRIPT')) {
    const message = `${shown(start)} needs JavaScript to show its text, and Footnote runs none. Add the site's git repository instead.`;
    return new SourceFailure('SOURCE_NEEDS_JAVASCRIPT', message);
  }
  const message = `No page was found at or below ${shown(start)}. If it is a git remote, give its kind as git.`;
  return new SourceFailure('SOURCE_NOT_FOUND', message);
}
