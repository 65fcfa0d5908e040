import { posix } from 'node:path';
import { PARSING_LIMITS } from '../limits.js';

/** A folder on disk, a commit or a bucket. Paths are relative to the ingested folder, in NFC. */
export interface FileTree {
  /** The folder's path in its repository, such as `docs`. Only configuration is read above it. */
  folder?: string;
  /** Every regular file in the folder that is neither ignored nor reached through a link. */
  list(): Promise<string[]>;
  /** Undefined if it is absent, a link or over `maxBytes`. Rejects if the tree cannot be reached. */
  read(path: string, maxBytes: number): Promise<Uint8Array | undefined>;
}

/**
 * Addresses a `FileTree` by paths from the top of its repository, as a site's configuration does.
 */
export class Repository {
  readonly files: ReadonlySet<string>;

  private constructor(
    private readonly tree: FileTree,
    readonly folder: string,
    ids: string[],
  ) {
    this.files = new Set(ids.map((id) => this.pathOf(id)));
  }

  static async open(tree: FileTree): Promise<Repository> {
    return new Repository(tree, joinPath(tree.folder ?? ''), await tree.list());
  }

  pathOf(id: string): string {
    return joinPath(this.folder, id);
  }

  /** The document id of a path. Undefined outside the ingested folder. */
  idOf(path: string): string | undefined {
    return pathBelow(this.folder, path);
  }

  /** The path from the ingested folder, for a message or for the tree. */
  nameOf(path: string): string {
    return posix.relative(`/${this.folder}`, `/${path}`);
  }

  async read(path: string, maxBytes: number): Promise<Uint8Array | undefined> {
    return pathBelow('', path) === undefined
      ? undefined
      : this.tree.read(this.nameOf(path), maxBytes);
  }

  /**
   * Reads a configuration file, even one that is too large to parse, so that a warning can say so.
   */
  readConfiguration(path: string): Promise<Uint8Array | undefined> {
    return this.read(path, PARSING_LIMITS.fileBytes);
  }
}

/** Joins paths, with no `.` parts and no slash at either end. The top is the empty path. */
export function joinPath(...parts: string[]): string {
  const path = posix.join('.', ...parts.map((part) => part.replaceAll('\\', '/')));
  return path.replace(/\/$/, '').replace(/^\.$/, '');
}

export function parentOf(path: string): string {
  return joinPath(path, '..');
}

/** The rest of `path`, if it lies in `folder`. */
export function pathBelow(folder: string, path: string): string | undefined {
  if (path === '..' || path.startsWith('../')) return undefined;
  if (!folder) return path;
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
}

export function withoutExtension(path: string): string {
  return path.slice(0, path.length - posix.extname(path).length);
}
