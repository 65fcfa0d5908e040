import { randomUUID } from 'node:crypto';
import {
  link,
  mkdir,
  open,
  readFile,
  readdir,
  rm,
  stat,
  unlink,
  writeFile,
} from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import pLimit from 'p-limit';
import { VaultUnreachable } from '../vault-errors.js';
import type { ObjectStore, StoredObject } from './object-store.js';

const TEMP_FOLDER = 'tmp';

/** Node has four threads for file I/O and DNS. A disk that hangs must not hold them all. */
const MAX_CONCURRENT_OPERATIONS = 3;

/** An object store in a folder on a local or mounted disk. */
export class FileStore implements ObjectStore {
  private readonly limit = pLimit(MAX_CONCURRENT_OPERATIONS);

  constructor(readonly location: string) {}

  prepare(): Promise<void> {
    return this.withDiskAccess(() => makeFolder(this.location));
  }

  async create(objects: StoredObject[]): Promise<void> {
    await Promise.all(
      objects.map((object) => this.withDiskAccess(() => this.createObject(object))),
    );
    await this.syncFoldersOf(objects.map(({ path }) => path));
  }

  read(path: string): Promise<Buffer | undefined> {
    return this.withDiskAccess(() => ignoring('ENOENT', readFile(join(this.location, path))));
  }

  async list(folder: string): Promise<string[]> {
    const names = await this.withDiskAccess(() =>
      ignoring('ENOENT', readdir(join(this.location, folder))),
    );
    return (names ?? []).filter((name) => folder !== '' || name !== TEMP_FOLDER).sort();
  }

  async remove(paths: string[]): Promise<void> {
    await Promise.all(
      paths.map((path) =>
        this.withDiskAccess(() => ignoring('ENOENT', unlink(join(this.location, path)))),
      ),
    );
    await this.syncFoldersOf(paths);
  }

  /** Lists the paths of all objects, at any depth. */
  async paths(): Promise<string[]> {
    const options = { recursive: true, withFileTypes: true } as const;
    return (await this.withDiskAccess(() => readdir(this.location, options)))
      .filter((entry) => entry.isFile())
      .map((entry) => relative(this.location, join(entry.parentPath, entry.name)));
  }

  /** Deletes the vault's folders but not the root, which may be a mount or a link. */
  async removeAll(): Promise<void> {
    for (const name of ['keys', 'projects', 'revocations', TEMP_FOLDER]) {
      await this.withDiskAccess(() =>
        rm(join(this.location, name), { recursive: true, force: true }),
      );
    }
  }

  hidden(): Promise<string[]> {
    return Promise.resolve([]);
  }

  reveal(): Promise<void> {
    return Promise.resolve();
  }

  locks(): Promise<undefined> {
    return Promise.resolve(undefined);
  }

  async discardUnfinished(before: Date): Promise<void> {
    for (const name of await this.list(TEMP_FOLDER)) {
      const path = join(TEMP_FOLDER, name);
      const file = await this.withDiskAccess(() =>
        ignoring('ENOENT', stat(join(this.location, path))),
      );
      if (file && file.mtime < before) await this.remove([path]);
    }
  }

  /**
   * Writes a temporary file and links it into place. `link` fails on an existing file, which
   * `rename` would replace.
   */
  private async createObject({ path, bytes }: StoredObject): Promise<void> {
    const unfinished = join(this.location, TEMP_FOLDER, randomUUID());
    const target = join(this.location, path);
    try {
      const write = () => writeFile(unfinished, bytes, { mode: 0o600, flush: true });
      await creatingParents(unfinished, write, this.location);
      await creatingParents(
        target,
        () => ignoring('EEXIST', link(unfinished, target)),
        this.location,
      );
    } finally {
      await ignoring('ENOENT', unlink(unfinished));
    }
  }

  private async syncFoldersOf(paths: string[]): Promise<void> {
    for (const folder of new Set(paths.map((path) => dirname(join(this.location, path))))) {
      await this.withDiskAccess(() => ignoring('ENOENT', syncFolder(folder)));
    }
  }

  private async withDiskAccess<T>(operation: () => Promise<T>): Promise<T> {
    try {
      return await this.limit(operation);
    } catch (error) {
      throw new VaultUnreachable(this.location, (error as Error).message);
    }
  }
}

/** Runs `write`, creating any missing parent folders except `root`. */
async function creatingParents(
  file: string,
  write: () => Promise<void>,
  root?: string,
): Promise<void> {
  try {
    await write();
  } catch (error) {
    if (!hasCode(error, 'ENOENT') || dirname(file) === root) throw error;
    await makeFolder(dirname(file), root);
    await write();
  }
}

/**
 * Creates a folder and syncs its parent, which makes it durable. A `recursive` mkdir would not
 * sync.
 */
async function makeFolder(folder: string, root?: string): Promise<void> {
  await creatingParents(folder, () => ignoring('EEXIST', mkdir(folder, { mode: 0o700 })), root);
  await syncFolder(dirname(folder));
}

export async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder, 'r');
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

async function ignoring<T>(code: string, operation: Promise<T>): Promise<T | undefined> {
  try {
    return await operation;
  } catch (error) {
    if (hasCode(error, code)) return undefined;
    throw error;
  }
}

function hasCode(error: unknown, code: string): boolean {
  return (error as NodeJS.ErrnoException).code === code;
}
