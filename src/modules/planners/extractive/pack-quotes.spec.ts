import fc from 'fast-check';
import { MAX_QUOTES, type PackingRules, packQuotes, type Quotable } from './pack-quotes.js';

const item = (start: number, end: number, score: number) => ({ span: { start, end }, score });
const rules: PackingRules<Quotable> = {
  widen: ({ span }) => span,
  isFragment: () => false,
  budgetWith: () => 600,
  mayTouch: () => true,
  touches: ({ span: one }, { span: other }) =>
    Math.max(one.start - other.end, other.start - one.end) <= 1,
  repeats: () => false,
};

describe('packQuotes', () => {
  it('joins neighbours into one quote, in reading order', () => {
    const others = [item(0, 50, 0.25), item(200, 250, 0.125)];
    expect(packQuotes(item(51, 100, 0.5), others, rules)).toEqual([item(0, 100, 0.75), others[1]]);
  });

  it.each([
    ['is far less likely than the best', 0.8, 0.01],
    ['would follow a quote that is all but sure', 0.96, 0.04],
  ])('leaves out a span that %s', (_, best, other) => {
    expect(packQuotes(item(0, 50, best), [item(200, 250, other)], rules)).toEqual([
      item(0, 50, best),
    ]);
  });

  it('takes a fragment only if it rivals the best', () => {
    const others = [item(200, 250, 0.3), item(400, 450, 0.1)];
    expect(packQuotes(item(0, 50, 0.5), others, { ...rules, isFragment: () => true })).toEqual([
      item(0, 50, 0.5),
      others[0],
    ]);
  });

  it('starts with the best span, and keeps to three quotes and the budget', () => {
    const drawn = fc.array(fc.tuple(fc.integer({ min: 1, max: 400 }), fc.nat(8)));
    fc.assert(
      fc.property(drawn, (sizes) => {
        let end = 50;
        const others = sizes.map(([length, gap], at) =>
          item(end + gap, (end += gap + length), 0.2 / (at + 1)),
        );
        const quotes = packQuotes(item(0, 50, 0.3), others, rules).map(({ span }) => span);
        expect(quotes[0]?.start).toBe(0);
        expect(quotes.length).toBeLessThanOrEqual(MAX_QUOTES);
        expect(quotes.reduce((sum, span) => sum + span.end - span.start, 0)).toBeLessThanOrEqual(
          600,
        );
      }),
      { seed: 1 },
    );
  });
});
