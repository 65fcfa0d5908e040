import fc from 'fast-check';
import { pathsFor, ticksFor } from './plot.js';

it.each([
  [[], [2, 1, 0]],
  [
    [3, null, 170],
    [200, 100, 0],
  ],
  [
    [5, -12],
    [20, 0, -20],
  ],
])('scales %j to %j', (values, ticks) => {
  expect(ticksFor(values)).toEqual(ticks);
});

it('holds every value within the scale', () => {
  fc.assert(
    fc.property(fc.array(fc.integer()), (values) => {
      const [top, , bottom] = ticksFor(values);
      return values.every((value) => bottom <= value && value <= top);
    }),
    { seed: 1 },
  );
});

it('breaks a line where nothing was measured, and dots a lone value', () => {
  expect(pathsFor([0, 10, null, 5, undefined], 0, 10)).toEqual({
    line: 'M0.5 100L1.5 0',
    dots: 'M3.5 50h0',
  });
});
