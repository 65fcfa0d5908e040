import { stateAfterAttempt } from './delivery-rules.js';

const reply = (responseStatus, retryAfterMs?) => ({
  responseStatus,
  error: null,
  retryAfterMs,
});
const noReply = (error) => ({ responseStatus: null, error });

describe('a delivery', () => {
  it.each([
    [reply(204), 'delivered', null],
    [reply(302), 'pending', 5000],
    [reply(500), 'pending', 5000],
    [reply(429, 60_000), 'pending', 60_000],
    [reply(429, 1000), 'pending', 5000],
    [reply(503, Infinity), 'pending', 86_400_000],
    [reply(410), 'failed', null],
    [noReply('TIMED_OUT'), 'pending', 5000],
    [noReply('WEBHOOK_DISABLED'), 'failed', null],
    [noReply('ADDRESS_REFUSED'), 'failed', null],
  ])('after %j is %s', (attempt, status, delayMs) => {
    expect(stateAfterAttempt(attempt, 5, 0)).toEqual({ status, delayMs });
  });

  it('adds up to 10% of jitter to its wait, and fails after the last retry', () => {
    expect(stateAfterAttempt(reply(500), 5, 1).delayMs).toBe(5500);
    expect(stateAfterAttempt(reply(500), undefined, 0).status).toBe('failed');
  });
});
