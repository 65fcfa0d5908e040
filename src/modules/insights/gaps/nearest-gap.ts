import { nameDifferentThings, similarity, type Wording } from './similarity.js';

/** The wordings of each gap, by its id. */
export type Gaps = ReadonlyMap<string, readonly Wording[]>;

/**
 * Finds the gap with the highest mean similarity to a wording, if any reaches the threshold.
 * Average linkage keeps a chain of small steps from joining unrelated questions.
 */
export function nearestGap(wording: Wording, gaps: Gaps): string | undefined {
  let nearest: string | undefined;
  let best = 0;
  for (const [gapId, members] of gaps) {
    let sum = 0;
    for (const member of members) sum += similarity(wording, member);
    const mean = sum / members.length;
    if (mean >= best && !members.some((member) => nameDifferentThings(wording, member)))
      [nearest, best] = [gapId, mean];
  }
  return nearest;
}
