import { nameDifferentThings, similarity, type Wording } from './similarity.js';

/** The wordings of each gap, by its id. */
export type Gaps = ReadonlyMap<string, readonly Wording[]>;

/**
 * The gap whose wordings are most like this one on average, if they are alike at all. An average
 * keeps a chain of small steps from joining questions that have nothing in common.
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
