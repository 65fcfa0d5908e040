import { AnonymousRateLimiter } from './anonymous-rate-limiter.js';

const nobody = () => Promise.resolve(undefined);
const ada = () => Promise.resolve('ada');

it('refuses an address past its limit, but no other address and no valid key', async () => {
  const limit = new AnonymousRateLimiter({ rateLimit: 2 });
  const guesses = [1, 2, 3].map((at) => limit.check('one', `guess ${at}`, nobody));
  expect(await Promise.allSettled(guesses)).toMatchObject([
    { value: undefined },
    { value: undefined },
    { reason: { status: 429, code: 'RATE_LIMITED' } },
  ]);
  expect(await limit.check('two', 'guess', nobody)).toBeUndefined();
  expect(await limit.check('one', 'key', ada)).toBe('ada');
});

it('looks up a flood of guesses one at a time, and lets a known key pass them', async () => {
  const limit = new AnonymousRateLimiter({ rateLimit: 1 });
  await limit.check('one', 'key', ada);
  limit.count('one');
  let lookups = 0;
  const hanging = () => new Promise<undefined>(() => lookups++);
  const flood = Array.from({ length: 150 }, (_, at) => limit.check('one', `guess ${at}`, hanging));

  await expect(Promise.race(flood)).rejects.toMatchObject({ status: 429 });
  expect([await limit.check('one', 'key', ada), lookups]).toEqual(['ada', 1]);
});
