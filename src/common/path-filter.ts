import picomatch from 'picomatch';

export interface Globs {
  include?: string[];
  exclude?: string[];
}

/** Dot files, and the lock files that Word leaves beside an open document. */
const HIDDEN = /(^|\/)(\.|~\$)/;

/** Applies `--include` and `--exclude` to paths below the folder. */
export class PathFilter {
  private readonly included: (path: string) => boolean;
  private readonly excluded: (path: string) => boolean;
  private readonly asksForHidden: boolean;

  constructor({ include = [], exclude = [] }: Globs) {
    const wanted = include.flatMap(expand);
    this.included = wanted.length > 0 ? picomatch(wanted) : () => true;
    this.excluded = picomatch(exclude.flatMap(expand), { dot: true });
    this.asksForHidden = wanted.some((glob) => HIDDEN.test(glob));
  }

  enters(path: string): boolean {
    if (/(^|\/)\.git$/.test(path) || this.excluded(path)) return false;
    return this.asksForHidden || !HIDDEN.test(path);
  }

  takes(path: string): boolean {
    return this.enters(path) && this.included(path);
  }
}

/** As in `.gitignore`: a glob with no slash applies at any depth, and a folder covers its files. */
function expand(glob: string): string[] {
  const trimmed = glob.normalize().replace(/\/$/, '');
  const rooted = trimmed.includes('/') ? trimmed.replace(/^\.?\//, '') : `**/${trimmed}`;
  return [rooted, `${rooted}/**/*`];
}
