/** Groups items in their order. One above the limit on size ends up alone in its batch. */
export function inBatches<Item>(
  items: Item[],
  sizeOf: (item: Item) => number,
  most: { items: number; size: number },
): Item[][] {
  const batches: Item[][] = [];
  let room = 0;
  for (const item of items) {
    const open = batches.at(-1);
    const size = sizeOf(item);
    if (open && open.length < most.items && size <= room) {
      open.push(item);
      room -= size;
    } else {
      batches.push([item]);
      room = most.size - size;
    }
  }
  return batches;
}
