import { batched } from './batched.js';

function doubler() {
  const groups = [];
  const double = batched(async (numbers) => {
    groups.push([...numbers]);
    await Promise.resolve();
    if (numbers.includes(13)) throw new Error('unlucky');
    if (numbers.includes(0)) throw Object.assign(new Error('away'), { code: 'ECONNREFUSED' });
    return numbers.map((number) => 2 * number);
  });
  return { groups, double };
}

describe('batched', () => {
  it('gives each caller its own result from one batch', async () => {
    const { groups, double } = doubler();
    expect(await Promise.all([1, 2, 2].map(double))).toEqual([2, 4, 4]);
    expect(groups).toEqual([[1, 2, 2]]);
  });

  it('fails only the item that is at fault', async () => {
    const results = await Promise.allSettled([1, 13, 2].map(doubler().double));
    expect(results.map(({ value, reason }) => value ?? reason.message)).toEqual([2, 'unlucky', 4]);
  });

  it('does not try each item again in an outage', async () => {
    const { groups, double } = doubler();
    const results = await Promise.allSettled([0, 1].map(double));
    expect(results.map(({ reason }) => reason.message)).toEqual(['away', 'away']);
    expect(groups).toHaveLength(1);
  });

  it('does not hold later calls behind a batch that never ends', async () => {
    let onStuck;
    const stuck = new Promise((resolve) => (onStuck = resolve));
    const echo = batched((items) =>
      items.includes('stuck') ? new Promise(onStuck) : Promise.resolve(items),
    );
    void echo('stuck');
    await stuck;
    expect(await echo('later')).toBe('later');
  });
});
