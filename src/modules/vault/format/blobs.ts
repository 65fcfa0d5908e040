import { randomBytes } from 'node:crypto';
import { sha256 } from '../../../common/hashing.js';
import type { ObjectStore } from '../storage/object-store.js';
import { DamagedObject } from '../vault-errors.js';
import { decodePack, encodePack, type Pack } from './pack.js';
import { SealedStore } from './sealed-store.js';
import type { SealingKey } from '../../../common/sealing.js';

/** Plaintext contents by their SHA-256. */
export type Contents = Map<string, Buffer>;

/** Returns the report with the given hash, or throws `DamagedObject`. */
export type PackedReports = (hash: string) => Buffer;

/** The names of a project's packs, by batch. */
export type PackIndex = Map<string, string[]>;

/**
 * Stores a project's content by hash. A source is shared by many reports and has a file of its own.
 * The reports of a batch share one pack file, since a file and an fsync for each would cost more
 * than answering the question.
 */
export class Blobs {
  private readonly sealed: SealedStore;

  constructor(
    private readonly folder: string,
    private readonly store: ObjectStore,
    private readonly key: SealingKey,
  ) {
    this.sealed = new SealedStore(store, key);
  }

  writeSources(sources: Contents): Promise<void> {
    return this.sealed.createVerified(
      [...sources].map(([hash, bytes]) => ({ path: this.pathOf(hash), bytes })),
    );
  }

  async readSource(hash: string): Promise<Buffer> {
    const path = this.pathOf(hash);
    const content = await this.sealed.read(path);
    if (sha256(content) !== hash) throw new DamagedObject(path, 'corrupt');
    return content;
  }

  /** Deletes sources, and resolves to how many of them existed. */
  async removeSources(hashes: string[]): Promise<number> {
    const folder = `${this.folder}/blobs`;
    const storedAmong = (names: string[]) => {
      const present = new Set(names);
      return hashes.filter((hash) => present.has(this.key.nameOf(hash)));
    };
    if (hashes.length === 0) return 0;
    const existing = storedAmong(await this.store.list(folder));
    const hidden = storedAmong(await this.store.hidden(folder));
    await this.store.remove([...existing, ...hidden].map((hash) => this.pathOf(hash)));
    return existing.length;
  }

  writeReports(batch: string, reports: Contents): Promise<void> {
    const pack: Pack = new Map();
    for (const [hash, bytes] of reports) {
      const name = this.key.nameOf(hash);
      pack.set(name, this.key.seal(this.blobPath(name), bytes));
    }
    return this.writePack(batch, pack);
  }

  /**
   * Reads a batch's reports. A pack has its batch's name until a purge rewrites it, so the folder
   * seldom needs to be listed.
   */
  async readReports(batch: string, index?: PackIndex): Promise<PackedReports> {
    const pack =
      (await this.readPacks(index?.get(batch) ?? [batch])) ??
      (await this.readPacks((await this.packs()).get(batch) ?? []));
    return (hash) => {
      const name = this.key.nameOf(hash);
      const sealed = pack?.get(name);
      const content = sealed && this.key.unseal(this.blobPath(name), sealed);
      if (content && sha256(content) === hash) return content;
      throw new DamagedObject(this.packPath(batch), pack ? 'corrupt' : 'missing');
    };
  }

  /**
   * Rewrites a batch's packs without these reports, and resolves to how many were removed. The new
   * pack's name is random, so two concurrent purges cannot delete each other's output.
   */
  async removeReports(batch: string, names: string[], hashes: string[]): Promise<number> {
    const pack = await this.readPacks(names);
    const removed = hashes.filter((hash) => pack?.delete(this.key.nameOf(hash))).length;
    if (!pack || removed === 0) return 0;
    if (pack.size > 0) await this.writePack(`${batch}.${randomBytes(8).toString('hex')}`, pack);
    await this.removePacks(names);
    return removed;
  }

  removePacks(names: string[]): Promise<void> {
    return this.store.remove(names.map((name) => this.packPath(name)));
  }

  async packs(): Promise<PackIndex> {
    return indexOf(await this.store.list(`${this.folder}/packs`));
  }

  async hiddenPacks(): Promise<PackIndex> {
    return indexOf(await this.store.hidden(`${this.folder}/packs`));
  }

  pathOf(hash: string): string {
    return this.blobPath(this.key.nameOf(hash));
  }

  packPath(name: string): string {
    return `${this.folder}/packs/${name}`;
  }

  private async writePack(name: string, pack: Pack): Promise<void> {
    const [path, bytes] = [this.packPath(name), encodePack(pack)];
    await this.store.create([{ path, bytes }]);
    if (!(await this.store.read(path))?.equals(bytes)) throw new DamagedObject(path, 'corrupt');
  }

  /** Merges the named packs. Resolves to undefined if none of them exists. */
  private async readPacks(names: string[]): Promise<Pack | undefined> {
    const files = await Promise.all(names.map((name) => this.store.read(this.packPath(name))));
    const found = files.filter((bytes) => bytes !== undefined);
    return found.length > 0 ? new Map(found.flatMap((bytes) => [...decodePack(bytes)])) : undefined;
  }

  private blobPath(name: string): string {
    return `${this.folder}/blobs/${name}`;
  }
}

function indexOf(names: string[]): PackIndex {
  const index: PackIndex = new Map();
  for (const name of names) {
    const batch = /^(batch-[\da-f]{32})(\.[\da-f]{16})?$/.exec(name)?.[1];
    if (batch) index.set(batch, [...(index.get(batch) ?? []), name]);
  }
  return index;
}
