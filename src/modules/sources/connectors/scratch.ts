import { mkdtemp, readdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sha256 } from '../../../common/hashing.js';

const PREFIX = 'footnote-sync-';
const HEARTBEAT_MS = 60_000;
export const ABANDONED_AFTER_MS = 10 * HEARTBEAT_MS;

/** The temporary folder of one sync, which is closed to other users. */
export class ScratchFolder {
  private readonly heartbeat: NodeJS.Timeout;

  private constructor(readonly path: string) {
    const touch = () => void utimes(path, new Date(), new Date()).catch(() => undefined);
    this.heartbeat = setInterval(touch, HEARTBEAT_MS).unref();
  }

  static async create(): Promise<ScratchFolder> {
    return new ScratchFolder(await mkdtemp(join(tmpdir(), PREFIX)));
  }

  /** A key is hashed, so that nothing a source says becomes a path. */
  put(key: string, bytes: Uint8Array): Promise<void> {
    return writeFile(join(this.path, sha256(key)), bytes);
  }

  get(key: string): Promise<Buffer> {
    return readFile(join(this.path, sha256(key)));
  }

  async remove(): Promise<void> {
    clearInterval(this.heartbeat);
    await rm(this.path, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Removes the folders that killed processes left behind, which hold documents. */
export async function removeAbandonedScratch(parent = tmpdir()): Promise<void> {
  const names = await readdir(parent).catch(() => []);
  for (const path of names.filter((name) => name.startsWith(PREFIX)).map((n) => join(parent, n))) {
    try {
      const isAbandoned = Date.now() - (await stat(path)).mtimeMs > ABANDONED_AFTER_MS;
      if (isAbandoned) await rm(path, { recursive: true, force: true });
    } catch {
      // It is another user's, or another process has just removed it.
    }
  }
}
