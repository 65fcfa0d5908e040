import { canaryBucket } from './canary-bucket.js';

it('spreads task ids that differ only at the end evenly over the canary buckets', () => {
  const buckets = Array.from({ length: 10_000 }, (_, n) => canaryBucket(`task-0199${n}`));
  expect(new Set(buckets).size).toBe(100);
  expect(buckets.filter((bucket) => bucket < 10).length / buckets.length).toBeCloseTo(0.1, 1);
});
