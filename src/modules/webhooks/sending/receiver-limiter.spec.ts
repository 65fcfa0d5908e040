import { jest } from '@jest/globals';
import { Postponed } from '../../outbox/index.js';
import { ReceiverLimiter } from './receiver-limiter.js';

afterEach(() => jest.useRealTimers());

it("postpones a hanging receiver's ninth delivery, and no other receiver's", async () => {
  jest.useFakeTimers();
  const limiter = new ReceiverLimiter();
  const hang = jest.fn(() => new Promise<never>(() => undefined));
  const deliveries = Array.from({ length: 9 }, () => limiter.run('hanging', hang));
  expect(await limiter.run('other', () => Promise.resolve('delivered'))).toBe('delivered');
  jest.runAllTimers();
  await expect(Promise.race(deliveries)).rejects.toBeInstanceOf(Postponed);
  expect(hang).toHaveBeenCalledTimes(8);
});
