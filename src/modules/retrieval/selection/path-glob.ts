/** Beyond this, braces are ordinary characters. */
const MAX_ALTERNATIVES = 32;

/**
 * Tests document ids against a glob with `*`, `**`, `?` and `{a,b}`. As in `.gitignore`, one with no
 * slash applies at any depth, and a folder covers its files. The glob comes from any asker, so it is
 * not made a regular expression, whose time could grow with a power of the number of stars.
 */
export function pathMatcher(glob: string): (documentId: string) => boolean {
  const patterns = alternativesOf(glob.normalize()).map((alternative) => {
    const path = alternative.replace(/\/$/, '');
    const rooted = path.includes('/') ? path.replace(/^\.?\//, '') : `**/${path}`;
    return [...rooted.split('/'), '**'];
  });
  return (documentId) => {
    const names = documentId.split('/');
    return patterns.some((pattern) => matches(names, pattern, '**', nameMatches));
  };
}

function alternativesOf(glob: string): string[] {
  let alternatives = [''];
  for (const [at, part] of glob.split(/(\{[^{}]*\})/).entries()) {
    const listed = at % 2 === 1 ? part.slice(1, -1).split(',') : [];
    const expands = listed.length > 1 && listed.length * alternatives.length <= MAX_ALTERNATIVES;
    const choices = expands ? listed : [part];
    alternatives = alternatives.flatMap((start) => choices.map((choice) => start + choice));
  }
  return alternatives;
}

function nameMatches(name: string, pattern: string): boolean {
  if (!/[*?]/.test(pattern)) return name === pattern;
  return matches([...name], [...pattern], '*', (one, wanted) => wanted === '?' || one === wanted);
}

/** After a mismatch only the latest star needs to take more, so the time is at most quadratic. */
function matches(
  items: string[],
  pattern: string[],
  star: string,
  fits: (item: string, wanted: string) => boolean,
): boolean {
  let [at, next, afterStar, starEnd] = [0, 0, -1, 0];
  while (at < items.length) {
    const wanted = pattern[next];
    if (wanted === star) [afterStar, starEnd] = [++next, at];
    else if (wanted !== undefined && fits(items[at] ?? '', wanted)) [at, next] = [at + 1, next + 1];
    else if (afterStar >= 0) [at, next] = [++starEnd, afterStar];
    else return false;
  }
  return pattern.slice(next).every((wanted) => wanted === star);
}
