/**
 * Far below the customary 60. Dense search returns chunks however poor they are, so with a large
 * constant any chunk on both lists would outrank the best of either.
 */
const RANK_OFFSET = 2;

/** Reciprocal rank fusion. Ties go to the earlier list. */
export function fuse(...lists: string[][]): string[] {
  const scores = new Map<string, number>();
  for (const list of lists) {
    list.forEach((id, rank) => scores.set(id, (scores.get(id) ?? 0) + 1 / (RANK_OFFSET + rank)));
  }
  return [...scores].sort(([, one], [, other]) => other - one).map(([id]) => id);
}
