import { SourceFailure } from '../connector.js';
import { displayUrl } from '../network-failure.js';
import type { CrawledUrls } from './crawler.js';
import type { Page } from './visit.js';

/** This many pages that become identical are an outage, if they are most of the site. */
const MIN_IDENTICAL_PAGES = 3;
/** How many letters a request's id or path may add to an outage notice. */
const VARYING_LETTERS = 60;

/** What the copies of a notice have in common, though each may name its own request. */
const TRAITS = ['hash', 'wording', 'titleHash'] as const;

type Trait = (typeof TRAITS)[number];

/**
 * Throws if most pages have become identical, as when a maintenance page, login or parked domain
 * answers 200 for all.
 */
export function assertNoOutage(crawled: CrawledUrls, earlier: CrawledUrls, start: URL): void {
  const before = new Map<string, Page>();
  for (const [href, { outcome }] of earlier) if (outcome.kind === 'page') before.set(href, outcome);
  const total = new Set([...before.values()].map(({ hash }) => hash)).size;
  const most = Math.max(...TRAITS.map((trait) => mostNewlyAlike(trait, before, crawled)));
  if (most < Math.min(MIN_IDENTICAL_PAGES, Math.max(2, total)) || most <= total / 2) return;
  const message = `${most} pages of ${displayUrl(start)} now give one and the same page, as in an outage.`;
  throw new SourceFailure('SOURCE_INCOMPLETE', message);
}

/**
 * The size of the largest group of pages that now share a trait. Pages that shared it before count
 * as one.
 */
function mostNewlyAlike(trait: Trait, before: Map<string, Page>, crawled: CrawledUrls): number {
  const groups = new Map<string, { was: string; letters: number }[]>();
  for (const [href, page] of before) {
    const { outcome } = crawled.get(href) ?? {};
    const now = outcome?.kind === 'page' ? outcome : undefined;
    const key = outcome?.kind === 'redirect' ? displayUrl(new URL(outcome.to)) : now?.[trait];
    const member = { was: page[trait] ?? page.hash, letters: now?.letters ?? 0 };
    if (key && !groups.get(key)?.push(member)) groups.set(key, [member]);
  }
  let most = 0;
  for (const group of groups.values()) {
    // A new theme may give every page one title, but it leaves their texts of unlike lengths.
    const median =
      group.map(({ letters }) => letters).sort((a, b) => a - b)[group.length >> 1] ?? 0;
    const alike = group.filter(({ letters }) => Math.abs(letters - median) <= VARYING_LETTERS);
    most = Math.max(most, new Set(alike.map(({ was }) => was)).size);
  }
  return most;
}
