import { retryAfterMs } from './retry-after.js';

const NOW = Date.UTC(2030, 0, 6, 8, 49, 30);

it.each([
  ['2', 2000],
  ['0', 0],
  ['1.5', 1500],
  ['86400', 86_400_000],
  ['Sun, 06 Jan 2030 08:49:37 GMT', 7000],
  ['Sunday, 06-Jan-30 08:49:37 GMT', 7000],
  ['Sun Jan  6 08:49:37 2030', 7000],
  ['Sun, 06 Jan 2030 08:00:00 GMT', 0],
  ['-1', undefined],
  ['in 5', undefined],
  ['', undefined],
  [undefined, undefined],
])('reads Retry-After: %s as %s ms', (header, wait) => {
  expect(retryAfterMs({ 'retry-after': header }, NOW)).toBe(wait);
});

it('prefers a wait in milliseconds', () => {
  expect(retryAfterMs({ 'retry-after': '1', 'retry-after-ms': '120' }, NOW)).toBe(120);
});
