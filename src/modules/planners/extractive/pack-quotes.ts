import type { Span } from '../../corpus/index.js';

export interface Quotable {
  span: Span;
  /** The chance that it holds the answer. */
  score: number;
}

export interface PackingRules<Item> {
  /** The span made readable by itself, where that fits beside the `used` characters. */
  widen: (item: Item, used: number) => Span;
  /** Whether the quote that was made of a span still lacks something that it needs. */
  isFragment: (item: Item, quote: Span) => boolean;
  /** The characters that an answer may have in all if it takes this quote in. */
  budgetWith: (quote: Item) => number;
  /** Whether two could touch once they are widened. It spares the widening of those that cannot. */
  mayTouch: (one: Item, other: Item) => boolean;
  /** Whether two overlap, or have nothing to read between them. */
  touches: (one: Item, other: Item) => boolean;
  repeats: (one: Item, other: Item) => boolean;
}

export const MAX_QUOTES = 3;
/**
 * The least score, as a share of the best span's, to extend a quote, to start a new one, or to be
 * quoted incompletely.
 */
const MIN_SHARE = { neighbour: 0.004, apart: 0.015, fragment: 0.25 };
/** Once the quotes are this likely to hold the answer, one from elsewhere would be padding. */
const SETTLED = 0.95;
/**
 * How much length counts against a span. At 0 spans are ordered by score, and at 1 by score per
 * character.
 */
const LENGTH_POWER = 0.7;

/**
 * Adds to `best`, which stays first, those of `others` that may well be the answer, up to three
 * quotes and the budget. Neighbours join up.
 */
export function packQuotes<Item extends Quotable>(
  best: Item,
  others: Item[],
  { widen, isFragment, budgetWith, mayTouch, touches, repeats }: PackingRules<Item>,
): Item[] {
  const waiting = byScoreForLength(
    others.filter(({ score }) => score >= MIN_SHARE.neighbour * best.score),
  );
  const taken = [best];
  let quotes = [best];
  for (let at = 0; at < waiting.length; at++) {
    const item = waiting[at];
    if (!item || taken.includes(item)) continue;
    const isPadding = item.score < MIN_SHARE.apart * best.score || scoreOf(quotes) >= SETTLED;
    const mustJoin = isPadding || quotes.length === MAX_QUOTES;
    if (mustJoin && !quotes.some((quote) => mayTouch(quote, item))) continue;
    const used = lengthOf(quotes);
    const whole = { ...item, span: widen(item, used) };
    const next = withItem(quotes, whole, touches);
    if (next.length > quotes.length && isPadding) continue;
    if (next.length > MAX_QUOTES || lengthOf(next) > Math.max(budgetWith(whole), used)) continue;
    if (item.score < MIN_SHARE.fragment * best.score && isFragment(item, whole.span)) continue;
    if (taken.some((other) => repeats(item, other))) continue;
    taken.push(item);
    quotes = next;
    // A span that was passed over may now border on a quote.
    at = -1;
  }
  return [...quotes.slice(0, 1), ...byScoreForLength(quotes.slice(1))];
}

/** Joins an item to the quotes that it touches, or else puts it last. */
export function withItem<Item extends Quotable>(
  quotes: Item[],
  item: Item,
  touches: PackingRules<Item>['touches'],
): Item[] {
  const touching = quotes.filter((quote) => touches(quote, item));
  const [first] = touching;
  if (!first) return [...quotes, item];
  const parts = [...touching, item];
  const span = {
    start: Math.min(...parts.map((part) => part.span.start)),
    end: Math.max(...parts.map((part) => part.span.end)),
  };
  return quotes
    .filter((quote) => quote === first || !touching.includes(quote))
    .map((quote) => (quote === first ? { ...first, span, score: scoreOf(parts) } : quote));
}

function byScoreForLength<Item extends Quotable>(items: Item[]): Item[] {
  const scoreForLength = (item: Item) => item.score / (lengthOf([item]) + 40) ** LENGTH_POWER;
  return items.toSorted((one, other) => scoreForLength(other) - scoreForLength(one));
}

function lengthOf(quotes: Quotable[]): number {
  return quotes.reduce((sum, { span }) => sum + span.end - span.start, 0);
}

function scoreOf(quotes: Quotable[]): number {
  return quotes.reduce((sum, { score }) => sum + score, 0);
}
