import { runChaos } from '../chaos/run-chaos.js';

it('loses, repeats and strands nothing through every kind of fault', async () => {
  const { violations, figures } = await runChaos({ tasks: 500, rounds: 1, seed: 7 });
  expect(violations).toEqual([]);
  expect(figures.faults).toBe(8);
  for (const count of [figures.completed, figures.lostLeases, figures.effects])
    expect(count).toBeGreaterThan(0);
}, 600_000);

it('is caught by the checker when the fence is broken', async () => {
  const faults = ['suspend a worker past its lease'];
  const { violations } = await runChaos({
    tasks: 50,
    rounds: 1,
    seed: 7,
    faults,
    breakFence: true,
  });
  expect(violations).toContainEqual(expect.stringMatching(/did not end exactly once$/));
}, 600_000);
