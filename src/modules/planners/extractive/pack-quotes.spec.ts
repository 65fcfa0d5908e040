import fc from 'fast-check';
import { MAX_QUOTES, packQuotes } from './pack-quotes.js';

const item = (chunkId: string, start: number, end: number, score: number) => ({
  chunkId,
  span: { start, end },
  score,
});
const neverRepeats = () => false;

describe('packQuotes', () => {
  it('joins neighbours into one quote, in reading order', () => {
    const spans = [item('a', 51, 100, 0.5), item('a', 0, 50, 0.25), item('b', 101, 150, 0.125)];
    expect(packQuotes(spans, 600, neverRepeats)).toEqual([item('a', 0, 100, 0.75), spans[2]]);
  });

  it('leaves out a span that is far less likely than the best', () => {
    const spans = [item('a', 0, 50, 0.99), item('b', 0, 50, 0.001)];
    expect(packQuotes(spans, 600, neverRepeats)).toEqual([spans[0]]);
  });

  it('starts with the best span, and keeps to three quotes and the budget', () => {
    const drawn = fc.array(fc.tuple(fc.integer({ min: 1, max: 400 }), fc.nat(8)), { minLength: 1 });
    fc.assert(
      fc.property(drawn, (sizes) => {
        let end = 0;
        const spans = sizes.map(([length, gap], at) =>
          item('a', end + gap, (end += gap + length), 1 / (at + 1)),
        );
        const quotes = packQuotes(spans, 600, neverRepeats).map(({ span }) => span);
        expect(quotes[0]?.start).toBe(spans[0]?.span.start);
        expect(quotes.length).toBeLessThanOrEqual(MAX_QUOTES);
        expect(quotes.reduce((sum, span) => sum + span.end - span.start, 0)).toBeLessThanOrEqual(
          600,
        );
      }),
      { seed: 1 },
    );
  });
});
