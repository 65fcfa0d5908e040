import { sameToken, type Token } from './token.js';

/**
 * For each of `statement`'s tokens, the index of the same token in `source`, or -1. Longer runs
 * are paired first, so a phrase that was moved stays whole and a repeated word finds its place.
 */
export function align(statement: Token[], source: Token[], same = sameToken): number[] {
  const positions = statement.map(() => -1);
  const taken = new Set<number>();
  const equal = statement.map((token) => source.map((other) => same(token, other)));
  for (;;) {
    let best = { at: 0, position: 0, length: 0, distance: Infinity };
    equal.forEach((row, at) => {
      if (positions[at] !== -1) return;
      for (
        let position = row.indexOf(true);
        position >= 0;
        position = row.indexOf(true, position + 1)
      ) {
        const isInsideRun =
          positions[at - 1] === -1 && equal[at - 1]?.[position - 1] && !taken.has(position - 1);
        if (isInsideRun) continue;
        let length = 0;
        while (
          positions[at + length] === -1 &&
          equal[at + length]?.[position + length] &&
          !taken.has(position + length)
        ) {
          length++;
        }
        if (length === 0 || length < best.length) continue;
        const distance = Math.abs(position - expectedPosition(positions, at));
        if (length > best.length || distance < best.distance)
          best = { at, position, length, distance };
      }
    });
    if (best.length === 0) return positions;
    for (let step = 0; step < best.length; step++) {
      positions[best.at + step] = best.position + step;
      taken.add(best.position + step);
    }
  }
}

/** Where a token would be if it kept its distance from its nearest paired neighbour. */
function expectedPosition(positions: number[], at: number): number {
  for (let distance = 1; distance < positions.length; distance++) {
    const [before = -1, after = -1] = [positions[at - distance], positions[at + distance]];
    if (before >= 0) return before + distance;
    if (after >= 0) return after - distance;
  }
  return at;
}

/** Whether three tokens come in reverse order, as in "B overrides A". Moving one phrase never does that. */
export function hasReversal(positions: number[]): boolean {
  return positions.some(
    (middle, at) =>
      positions.slice(0, at).some((position) => position > middle) &&
      positions.slice(at + 1).some((position) => position < middle),
  );
}
