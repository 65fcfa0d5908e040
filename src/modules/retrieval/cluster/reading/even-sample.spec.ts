import fc from 'fast-check';
import { EvenSample } from './even-sample.js';

it('keeps every item while they fit, and then at least half its limit at equal steps', () => {
  const groups = fc.array(fc.nat(40), { maxLength: 30 });
  fc.assert(
    fc.property(groups, fc.integer({ min: 2, max: 50 }), (counts, limit) => {
      const sample = new EvenSample<number>(limit);
      let total = 0;
      for (const count of counts) {
        sample.offer(count, (at) => total + at);
        total += count;
      }
      const step = total <= limit ? 1 : (sample.items[1] ?? 0);
      expect(sample.items).toEqual([...Array(total).keys()].filter((at) => at % step === 0));
      expect(sample.items.length).toBeLessThanOrEqual(limit);
      expect(sample.items.length).toBeGreaterThanOrEqual(Math.min(total, limit / 2));
    }),
    { seed: 1 },
  );
});
