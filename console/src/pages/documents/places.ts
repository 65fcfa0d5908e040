/** Where in a scope a dropped file or folder could go. */
export interface Place {
  /** Goes before each path. It is empty, or ends in a slash. */
  prefix: string;
  /** How many of the scope's documents the drop would replace there. */
  replaces: number;
}

const MAX_PLACES = 20;

/**
 * A browser does not say where on the disk a file was, so `retries.md` may be an edit of
 * `en/retries.md`. This gives the places that fit `paths` at least as well as `ownPrefix` does,
 * likeliest first. With only one, there is nothing to ask.
 */
export function placesFor(paths: string[], ownPrefix: string, documentIds: string[]): Place[] {
  const dropped = new Set(paths);
  const matches = new Map([[ownPrefix, 0]]);
  for (const id of documentIds) {
    for (const { index } of id.matchAll(/(?<=^|\/)/g)) {
      const prefix = id.slice(0, index);
      if (dropped.has(id.slice(index))) matches.set(prefix, (matches.get(prefix) ?? 0) + 1);
    }
  }
  const own = { prefix: ownPrefix, replaces: matches.get(ownPrefix) ?? 0 };
  const others = Array.from(matches, ([prefix, replaces]) => ({ prefix, replaces }))
    .filter(({ prefix, replaces }) => prefix !== ownPrefix && replaces >= own.replaces)
    .sort((a, b) => b.replaces - a.replaces)
    .slice(0, MAX_PLACES);
  // A new folder shares a name such as index.md with many, and is an edit of none.
  const best = others[0]?.replaces ?? 0;
  return best > own.replaces && best > paths.length / 2 ? [...others, own] : [own, ...others];
}
