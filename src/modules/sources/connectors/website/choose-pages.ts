import type { CrawledUrls } from './crawler.js';
import type { SiteArea } from './site-area.js';
import type { Page } from './visit.js';

export interface ChosenPage extends Page {
  href: string;
}

/** Picks one URL for each page, however many it is served at. The keys are document ids. */
export function choosePages(crawled: CrawledUrls, area: SiteArea): Map<string, ChosenPage> {
  const chosen = new Map<string, ChosenPage>();
  // Sorted, so that the choice does not depend on which reply came first.
  for (const href of [...crawled.keys()].sort()) {
    const page = pageAt(crawled, href);
    if (page?.href !== href || isDuplicateOfCanonical(crawled, area, page)) continue;
    const path = area.pathOf(new URL(href), page.extension);
    if (!chosen.has(path)) chosen.set(path, page);
  }
  // `llms.txt` names a copy in Markdown of each page. The page has the headings that links lead to.
  for (const path of chosen.keys()) {
    const stem = /^(.*?)(\.html)?\.md$/.exec(path)?.[1];
    if (stem && (chosen.has(`${stem}.html`) || chosen.has(`${stem}/index.html`)))
      chosen.delete(path);
  }
  return chosen;
}

/** The page that a URL leads to, through any redirects. */
function pageAt(crawled: CrawledUrls, first: string): ChosenPage | undefined {
  const seen = new Set<string>();
  for (let href = first; !seen.has(href);) {
    const { outcome } = crawled.get(href) ?? {};
    if (outcome?.kind !== 'redirect')
      return outcome?.kind === 'page' ? { ...outcome, href } : undefined;
    seen.add(href);
    href = outcome.to;
  }
  return undefined;
}

/**
 * A page is dropped only for a canonical page that is itself taken, so a wrong canonical URL loses
 * no text.
 */
function isDuplicateOfCanonical(crawled: CrawledUrls, area: SiteArea, page: ChosenPage): boolean {
  const canonical = page.canonical && pageAt(crawled, page.canonical);
  if (!canonical || canonical.href === page.href) return false;
  const further = canonical.canonical && pageAt(crawled, canonical.canonical);
  if (further && further.href !== canonical.href) return false;
  // A common mistake in a theme names the home page as the canonical URL of every page.
  const isHome = area.pathOf(new URL(canonical.href)) === 'index.html';
  return !isHome || canonical.titleHash === page.titleHash;
}
