import type { Span } from '../../corpus/index.js';

export interface Quotable {
  chunkId: string;
  span: Span;
  /** The chance that it holds the answer. */
  score: number;
}

export const MAX_QUOTES = 3;
/** A span must be at least this likely, against the best one, to be worth a reader's time. */
const LEAST_SHARE = 0.004;
/** Between 0, where length is free, and 1, where spans go by probability for their length. */
const LENGTH_POWER = 0.7;
/** Quotes of one chunk that are no further apart than this are read as one. */
const WIDEST_GAP = 3;

/**
 * Chooses up to three quotes, of `budget` characters in all, that are together most likely to hold
 * the answer. The best span is always one; neighbours join up. `spans` come best first.
 */
export function packQuotes<Item extends Quotable>(
  spans: Item[],
  budget: number,
  isRepeat: (one: Item, other: Item) => boolean,
): Item[] {
  const [best, ...others] = spans;
  if (!best) return [];
  const waiting = others
    .filter(({ score }) => score >= LEAST_SHARE * best.score)
    .map((item) => ({ item, worth: item.score / (lengthOf(item.span) + 40) ** LENGTH_POWER }))
    .sort((one, other) => other.worth - one.worth);

  const taken = [best];
  let quotes = [best];
  for (let at = 0; at < waiting.length; at++) {
    const item = waiting[at]?.item;
    if (!item || taken.includes(item)) continue;
    const next = withItem(quotes, item);
    const length = next.reduce((sum, { span }) => sum + lengthOf(span), 0);
    if (next.length > MAX_QUOTES || length > budget) continue;
    if (taken.some((other) => isRepeat(item, other))) continue;
    taken.push(item);
    quotes = next;
    // A span that was passed over may now border on a quote.
    at = -1;
  }
  return quotes;
}

function withItem<Item extends Quotable>(quotes: Item[], item: Item): Item[] {
  const touching = quotes.filter((quote) => touches(quote, item));
  const [first] = touching;
  if (!first) return [...quotes, item];
  const joined = [...touching, item].reduce((one, other) => ({
    ...one,
    span: {
      start: Math.min(one.span.start, other.span.start),
      end: Math.max(one.span.end, other.span.end),
    },
    score: one.score + other.score,
  }));
  return quotes
    .filter((quote) => quote === first || !touching.includes(quote))
    .map((quote) => (quote === first ? joined : quote));
}

function touches(one: Quotable, other: Quotable): boolean {
  const gap = Math.max(one.span.start - other.span.end, other.span.start - one.span.end);
  return one.chunkId === other.chunkId && gap <= WIDEST_GAP;
}

function lengthOf({ start, end }: Span): number {
  return end - start;
}
