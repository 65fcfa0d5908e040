import { sameToken, type Token } from './token.js';

/**
 * For each of `statement`'s tokens, the index of the same token in `source`, or -1. Longer runs
 * are paired first, so a phrase that was moved stays whole and a repeated word finds its place.
 */
export function align(statement: Token[], source: Token[], same = sameToken): number[] {
  const places = statement.map(() => -1);
  const taken = new Set<number>();
  const equal = statement.map((token) => source.map((other) => same(token, other)));
  for (;;) {
    let best = { at: 0, place: 0, length: 0, distance: Infinity };
    equal.forEach((row, at) => {
      if (places[at] !== -1) return;
      for (let place = row.indexOf(true); place >= 0; place = row.indexOf(true, place + 1)) {
        const isInsideRun =
          places[at - 1] === -1 && equal[at - 1]?.[place - 1] && !taken.has(place - 1);
        if (isInsideRun) continue;
        let length = 0;
        while (
          places[at + length] === -1 &&
          equal[at + length]?.[place + length] &&
          !taken.has(place + length)
        ) {
          length++;
        }
        if (length === 0 || length < best.length) continue;
        const distance = Math.abs(place - expectedPlace(places, at));
        if (length > best.length || distance < best.distance)
          best = { at, place, length, distance };
      }
    });
    if (best.length === 0) return places;
    for (let step = 0; step < best.length; step++) {
      places[best.at + step] = best.place + step;
      taken.add(best.place + step);
    }
  }
}

/** Where a token would be if it kept its distance from its nearest paired neighbour. */
function expectedPlace(places: number[], at: number): number {
  for (let distance = 1; distance < places.length; distance++) {
    const [before = -1, after = -1] = [places[at - distance], places[at + distance]];
    if (before >= 0) return before + distance;
    if (after >= 0) return after - distance;
  }
  return at;
}

/** Whether three tokens come in reverse order, as in "B overrides A". Moving one phrase never does that. */
export function hasReversal(places: number[]): boolean {
  return places.some(
    (middle, at) =>
      places.slice(0, at).some((place) => place > middle) &&
      places.slice(at + 1).some((place) => place < middle),
  );
}
