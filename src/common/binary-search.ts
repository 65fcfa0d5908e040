/**
 * Counts the leading items that pass, by binary search. No item after the first that fails may
 * pass.
 */
export function countLeading<Item>(
  items: ArrayLike<Item>,
  passes: (item: Item, index: number) => boolean,
): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle] as Item, middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Returns the index of the first of the sorted `spans` that ends after `offset`, or their length if
 * none does.
 */
export function firstEndingAfter(spans: { end: number }[], offset: number): number {
  return countLeading(spans, ({ end }) => end <= offset);
}
