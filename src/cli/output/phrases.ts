/** Joins the first items of a list, as in "a, b and 3 more". */
export function abbreviateList(items: string[], maxListed: number): string {
  const more = items.length > maxListed ? ` and ${items.length - maxListed} more` : '';
  return items.slice(0, maxListed).join(', ') + more;
}

/** A number with its noun, as in "1 file" or "2 files". */
export function countOf(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
