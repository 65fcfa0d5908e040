import fc from 'fast-check';
import { RunLock } from './run-lock.js';

describe('RunLock', () => {
  it('runs everything, and nothing beside a run that must be alone', async () => {
    const property = fc.asyncProperty(
      fc.scheduler(),
      fc.array(fc.record({ alone: fc.boolean(), fails: fc.boolean() })),
      async (scheduler, runs) => {
        const lock = new RunLock();
        const present = new Set();
        const crowds = [];
        const done = runs.map((run) =>
          lock[run.alone ? 'exclusive' : 'shared'](async () => {
            crowds.push([...present.add(run)]);
            await scheduler.schedule(Promise.resolve());
            present.delete(run);
            if (run.fails) throw new Error('failed');
          }),
        );
        await scheduler.waitFor(Promise.allSettled(done));
        expect(crowds).toHaveLength(runs.length);
        expect(
          crowds.filter((crowd) => crowd.length > 1 && crowd.some(({ alone }) => alone)),
        ).toEqual([]);
      },
    );
    await fc.assert(property, { seed: 1 });
  });

  it('lets the others run together', async () => {
    const lock = new RunLock();
    let meet;
    const met = new Promise((resolve) => (meet = resolve));
    expect(
      await Promise.all([lock.shared(() => met), lock.shared(async () => meet('met'))]),
    ).toEqual(['met', undefined]);
  });
});
