import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import type { FileTree } from '../../modules/parsing/sites/file-tree.js';

/** How far up to look outside a repository: enough to reach Hugo's root from `content/en/docs`. */
const LEVELS_ABOVE = 3;

/**
 * A folder on disk, as page assembly reads it. `root` is its real path, and `paths` has the paths
 * of its regular files by id. `contents` has the files that have been read already.
 */
export function diskTree(
  root: string,
  paths: ReadonlyMap<string, string>,
  contents: ReadonlyMap<string, Buffer>,
): FileTree {
  const read = (id: string, maxBytes: number) => {
    const content = contents.get(id);
    if (content) return content.length <= maxBytes ? content : undefined;
    return readPlainFile(paths.get(id) ?? join(root, id), maxBytes);
  };
  return {
    folder: relative(projectRootOf(root), root).replaceAll(sep, '/').normalize(),
    list: () => Promise.resolve([...paths.keys()]),
    read: (id, maxBytes) => Promise.resolve(read(id, maxBytes)),
  };
}

/** The root of the git repository, or else the folder `LEVELS_ABOVE` levels up. */
function projectRootOf(root: string): string {
  const folders = [root];
  for (let folder = root; !existsSync(join(folder, '.git')); folder = dirname(folder)) {
    if (dirname(folder) === folder) return folders[LEVELS_ABOVE] ?? folder;
    folders.push(dirname(folder));
  }
  return folders.at(-1) ?? root;
}

function readPlainFile(path: string, maxBytes: number): Buffer | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    const isPlain = stats?.isFile() && stats.size <= maxBytes && realpathSync(path) === path;
    return isPlain ? readFileSync(path) : undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) return undefined;
    throw error;
  }
}
