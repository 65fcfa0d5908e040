import pLimit from 'p-limit';
import { PathFilter } from '../../../../common/path-filter.js';
import type { SourceFailure } from '../connector.js';
import type { SyncSession } from '../sync-session.js';
import { UrlFailure } from '../source-http.js';
import type { Robots } from './robots.js';
import { LOGIN_URL } from './scan-page.js';
import { type SiteArea, withoutTracking } from './site-area.js';
import { endlessRedirects, type SiteClient } from './site-client.js';
import { accessDenied, type VisitOutcome, statusFailure, type Visit, visit } from './visit.js';

const REQUEST_CONCURRENCY = 4;
/** The most links and redirects from the start page, or from a page that a sitemap names. */
const MAX_DEPTH = 50;
/** Bounds the URLs that give no document: redirects, duplicates and dead links. */
const URLS_PER_DOCUMENT = 3;

const LOGOUT_URL = /(^|[/._-])(log|sign)[-_]?(out|off)([/._-]|$)/i;

export interface CrawledUrl {
  depth: number;
  /** The page that first led here. */
  from?: string;
  outcome: VisitOutcome;
  /**
   * For a URL that gives no page now, the extension of its last page. The document's id depends on
   * it.
   */
  extension?: string;
}

export type CrawledUrls = Map<string, CrawledUrl>;

export interface CrawlTarget {
  start: URL;
  client: SiteClient;
  area: SiteArea;
  robots: Robots;
  followsLinks: boolean;
  /** What the last sync found. */
  earlier: CrawledUrls;
}

/**
 * Visits a site breadth first. Every page of the last sync is asked for again, so a page is never
 * lost because a sitemap or a menu left it out, and the links of an unchanged page are not needed.
 */
export class Crawler {
  readonly crawled: CrawledUrls = new Map();
  /** The URLs whose bodies are in the scratch folder. */
  readonly downloaded = new Set<string>();
  /** Why each URL that is noted as `PAGE_UNREADABLE` is so. */
  private readonly failures = new Map<string, SourceFailure>();
  private readonly queued = new Map<string, Omit<CrawledUrl, 'outcome'>>();
  private readonly levels: string[][] = [];
  /** By referrer, the URLs that gave no page last time. They may give one now. */
  private readonly deadEnds = new Map<string, string[]>();
  private readonly filter: PathFilter;
  private pages = 0;

  constructor(
    private readonly session: SyncSession,
    private readonly site: CrawlTarget,
  ) {
    this.filter = new PathFilter({ exclude: session.source.options.exclude });
    for (const [href, { from, outcome }] of site.earlier) {
      if (!from || outcome.kind === 'page') continue;
      if (!this.deadEnds.get(from)?.push(href)) this.deadEnds.set(from, [href]);
    }
  }

  add(url: URL, depth = 0, from?: string): void {
    const { area, earlier } = this.site;
    if (this.queued.has(url.href) || !area.mayBeDocument(url)) return;
    if (!this.filter.enters(area.pathOf(url)) && url.href !== this.session.source.url) return;
    this.queued.set(url.href, { depth, from: from ?? earlier.get(url.href)?.from });
    (this.levels[depth] ??= []).push(url.href);
    this.session.checkDocuments(this.queued.size / URLS_PER_DOCUMENT);
  }

  /** `visited` holds the visits that have been made already. */
  async run(visited: Map<string, Visit>): Promise<void> {
    for (const [href, { depth, outcome }] of this.site.earlier) {
      if (outcome.kind === 'page' || this.isStored(href)) this.add(new URL(href), depth);
    }
    const limit = pLimit(REQUEST_CONCURRENCY);
    const crawl = (href: string) =>
      this.crawl(new URL(href), visited.get(href)).catch((error: unknown) =>
        this.session.stop(error),
      );
    for (let depth = 0; depth < this.levels.length; depth++) {
      await Promise.all((this.levels[depth] ?? []).map((href) => limit(crawl, href)));
      this.session.signal.throwIfAborted();
    }
  }

  /** The id of the document that this URL gave last, or would give. */
  pathOf(href: string): string {
    return this.site.area.pathOf(new URL(href), this.lastExtension(href));
  }

  isStored(href: string): boolean {
    return this.session.context.storedPaths.has(this.pathOf(href));
  }

  /** Why this URL, or the one that it redirects to, could not be read. */
  failureAt(first: string): SourceFailure | undefined {
    const seen = new Set<string>();
    for (let href = first; !seen.has(href);) {
      const { outcome } = this.crawled.get(href) ?? {};
      if (outcome?.kind !== 'redirect') return this.failures.get(href);
      seen.add(href);
      href = outcome.to;
    }
    return endlessRedirects(new URL(first));
  }

  private lastExtension(href: string): string | undefined {
    const { outcome, extension } = this.site.earlier.get(href) ?? {};
    return outcome?.kind === 'page' ? outcome.extension : extension;
  }

  private async crawl(url: URL, visited?: Visit): Promise<void> {
    const { signal, scratch, context } = this.session;
    signal.throwIfAborted();
    const { href } = url;
    const { depth = 0, from } = this.queued.get(href) ?? {};
    let found: Visit;
    try {
      found = visited ?? (await this.fetch(url, depth));
      this.assertNotLogin(url, found.outcome, from);
    } catch (error) {
      found = await this.skipUnreadable(href, error);
    }
    const { outcome, bytes, links = [] } = found;
    const extension = outcome.kind === 'page' ? undefined : this.lastExtension(href);
    this.crawled.set(href, { depth, from, outcome, extension });
    if (outcome.kind === 'page' && !outcome.canonical) this.session.checkDocuments(++this.pages);
    if (bytes) {
      await scratch.put(href, bytes);
      this.downloaded.add(href);
    }
    const isUnchanged = outcome.kind === 'page' && !bytes;
    const next = [
      outcome.kind === 'page' && outcome.canonical,
      outcome.kind === 'redirect' && outcome.to,
      ...(isUnchanged ? (this.deadEnds.get(href) ?? []) : []),
    ].flatMap((target) => (target ? new URL(target) : []));
    const linked = this.site.followsLinks ? links.flatMap((to) => withoutTracking(to) ?? []) : [];
    for (const target of [...next, ...linked]) this.add(target, depth + 1, href);
    context.onProgress({ found: this.queued.size, checked: this.crawled.size });
  }

  private async fetch(url: URL, depth: number): Promise<Visit> {
    const { client, robots, earlier } = this.site;
    // Following a link to sign out would end the session that the cookie stands for.
    const hasCookie = this.session.source.credentials.headers?.some((line) =>
      /^cookie/i.test(line),
    );
    const code =
      (depth > MAX_DEPTH && 'TOO_DEEP') ||
      (!robots.allows(url) && 'FORBIDDEN_BY_ROBOTS') ||
      (hasCookie && LOGOUT_URL.test(url.pathname) && 'LOGIN_PAGE');
    if (code) return { outcome: { kind: 'noted', code } };
    const { outcome } = earlier.get(url.href) ?? {};
    return visit(client, url, outcome?.kind === 'page' ? outcome : undefined);
  }

  /** Skips a broken link. It rethrows if a stored page fails, or if the whole site does. */
  private async skipUnreadable(href: string, error: unknown): Promise<Visit> {
    const { client, start, earlier } = this.site;
    const wasStored = earlier.get(href)?.outcome.kind === 'page' && this.isStored(href);
    if (!(error instanceof UrlFailure) || wasStored) throw error;
    // The start page answered when the crawl began, so asking again tells a broken page from an
    // outage.
    const { status } = await client.get(start, { wants: () => false });
    if (status === 401 || status === 403) throw statusFailure(start, status);
    this.failures.set(href, error);
    return { outcome: { kind: 'noted', code: 'PAGE_UNREADABLE' } };
  }

  /** Throws if a page has been replaced by a login. A plain link to the login page is fine. */
  private assertNotLogin(url: URL, outcome: VisitOutcome, from?: string): void {
    const isLogin = outcome.kind === 'noted' && outcome.code === 'LOGIN_PAGE';
    if (!isLogin && !leadsToLogin(this.site.area, url, outcome)) return;
    const hasLoginPath = (at: URL) => LOGIN_URL.test(at.pathname) || LOGOUT_URL.test(at.pathname);
    const referrer = from && this.crawled.get(from)?.outcome.kind === 'redirect' && new URL(from);
    const asked = referrer || url;
    if (hasLoginPath(asked) && !this.isStored(asked.href)) return;
    throw accessDenied(asked, 'leads to a login page');
  }
}

/**
 * Whether a redirect leads to a login. A page about logins may have such a name, or move to one
 * permanently.
 */
export function leadsToLogin(area: SiteArea, from: URL, outcome: VisitOutcome): boolean {
  if (outcome.kind !== 'redirect') return false;
  const to = new URL(outcome.to);
  if (outcome.permanent && area.contains(to)) return false;
  return LOGIN_URL.test(to.host + to.pathname) && !LOGIN_URL.test(from.host + from.pathname);
}
