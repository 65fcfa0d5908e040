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
  private readonly includesHidden: boolean;

  constructor({ include = [], exclude = [] }: Globs) {
    const globs = include.flatMap(expand);
    this.included = globs.length > 0 ? picomatch(globs) : () => true;
    this.excluded = picomatch(exclude.flatMap(expand), { dot: true });
    this.includesHidden = globs.some((glob) => HIDDEN.test(glob));
  }

  /** Whether to descend into this folder. */
  enters(path: string): boolean {
    if (/(^|\/)\.git$/.test(path) || this.excluded(path)) return false;
    return this.includesHidden || !HIDDEN.test(path);
  }

  /** Whether to include this file. */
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
