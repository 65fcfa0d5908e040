import fc from 'fast-check';
import { addInto, histogramOf, percentilesOf } from './histogram.js';

it('has no percentiles of nothing', () => {
  expect(percentilesOf()).toEqual({ count: 0, p50: null, p95: null, p99: null });
});

it('gives percentiles within about 1% of the exact ones, from 10 µs to a week', () => {
  const duration = fc.double({ min: -2, max: 8.8, noNaN: true }).map((power) => 10 ** power);
  fc.assert(
    fc.property(fc.array(duration, { minLength: 1, maxLength: 300, size: 'max' }), (durations) => {
      const found = percentilesOf(
        addInto(histogramOf(durations.slice(0, 9)), histogramOf(durations.slice(9))),
      );
      const sorted = durations.toSorted((one, other) => one - other);
      expect(found.count).toBe(sorted.length);
      for (const percent of [50, 95, 99] as const) {
        const exact = Number(sorted[Math.ceil((sorted.length * percent) / 100) - 1]);
        expect(Math.abs(Number(found[`p${percent}`]) / exact - 1)).toBeLessThan(0.0105);
      }
    }),
    { seed: 7 },
  );
});
