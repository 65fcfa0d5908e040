import { ServerHealth } from './server-health.js';

function silentServer() {
  const health = new ServerHealth(60_000);
  for (const now of [0, 60_000]) {
    expect(health.allowance(now)).toBe(60_000);
    health.record('timed-out');
  }
  return health;
}

it('gives a server that timed out twice a tenth of the timeout', () => {
  expect(silentServer().allowance(120_000)).toBe(6000);
});

it('lets one call at a time try a silent server for the full timeout', () => {
  const health = silentServer();
  expect([health.allowance(240_000), health.allowance(240_001)]).toEqual([60_000, 6000]);
});

it.each(['answered', 'failed'] as const)('restores the timeout once a call has %s', (outcome) => {
  const health = silentServer();
  health.record(outcome);
  expect(health.allowance(120_000)).toBe(60_000);
});
