import picomatch from 'picomatch';

/** Each star multiplies the time that a match may take, and the globs come from a stranger's repository. */
const MAX_STARS = 4;

export function matcherOf(globs: string[]): (path: string) => boolean {
  const plain = globs.filter(
    (glob) => glob && glob.length < 500 && glob.split(/\*+/).length <= MAX_STARS + 1,
  );
  return picomatch(plain, { noextglob: true });
}
