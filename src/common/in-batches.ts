/**
 * Splits items into batches in order, by count and by size. An item over the size limit gets its
 * own batch.
 */
export function inBatches<Item>(
  items: Item[],
  sizeOf: (item: Item) => number,
  limits: { items: number; size: number },
): Item[][] {
  const batches: Item[][] = [];
  let remaining = 0;
  for (const item of items) {
    const current = batches.at(-1);
    const size = sizeOf(item);
    if (current && current.length < limits.items && size <= remaining) {
      current.push(item);
      remaining -= size;
    } else {
      batches.push([item]);
      remaining = limits.size - size;
    }
  }
  return batches;
}
