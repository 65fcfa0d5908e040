import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';

/** The `.gitignore` files that apply in one folder, outermost first. */
export class IgnoreRules {
  private constructor(private readonly layers: { folder: string; rules: Ignore }[]) {}

  /**
   * Reads the rules of the folders above `root` in its repository. If they ignore `root` itself
   * they are dropped, since a user who names a build folder wants it read.
   */
  static above(root: string): IgnoreRules {
    const none = new IgnoreRules([]);
    const parents: string[] = [];
    for (let folder = root; !existsSync(join(folder, '.git')); folder = dirname(folder)) {
      if (dirname(folder) === folder) return none;
      parents.unshift(dirname(folder));
    }
    const rules = parents.reduce((outer, folder) => outer.entering(folder), none);
    return rules.ignores(root, true) ? none : rules;
  }

  entering(folder: string): IgnoreRules {
    const file = join(folder, '.gitignore');
    if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return this;
    const rules = ignore({ ignorecase: false, allowRelativePaths: true });
    rules.add(new TextDecoder().decode(readFileSync(file)));
    return new IgnoreRules([...this.layers, { folder, rules }]);
  }

  /** The innermost file that has a rule for `path` decides. */
  ignores(path: string, isFolder: boolean): boolean {
    for (const { folder, rules } of this.layers.toReversed()) {
      const below = relative(folder, path).replaceAll(sep, '/');
      const { ignored, unignored } = rules.test(isFolder ? `${below}/` : below);
      if (ignored || unignored) return ignored;
    }
    return false;
  }
}
