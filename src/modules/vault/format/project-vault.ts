import { faultPoint } from '../../../common/fault-points.js';
import { sha256 } from '../../../common/hashing.js';
import { newId } from '../../../common/ids.js';
import type { ObjectStore } from '../storage/object-store.js';
import { DamagedObject } from '../vault-errors.js';
import { Blobs, type Contents } from './blobs.js';
import { type Manifest, matchesOwnHash, sourcesOf } from './manifest.js';
import {
  DAMAGED_TOMBSTONE_ADVICE,
  inForce,
  type Notice,
  NOTICE_KINDS,
  type NoticeKind,
  type NoticesInForce,
  placeholderHold,
} from './notices.js';
import { damageOf, jsonObject, orDamage, SealedStore } from './sealed-store.js';
import type { SealingKey } from '../../../common/sealing.js';

interface CommitMarker {
  manifestsSha256: string;
  artifactIds: string[];
}

type Folder = 'manifests' | 'commits' | NoticeKind;

/**
 * One project's folder in the vault, encrypted with the project's own key. docs/vault-format.md
 * specifies its contents.
 */
export class ProjectVault {
  readonly blobs: Blobs;
  private readonly sealed: SealedStore;

  constructor(
    readonly projectId: string,
    readonly folder: string,
    private readonly store: ObjectStore,
    private readonly key: SealingKey,
  ) {
    this.blobs = new Blobs(folder, store, key);
    this.sealed = new SealedStore(store, key);
  }

  get keyReference(): string {
    return `${this.folder}/key`;
  }

  /**
   * Writes a batch, commits it atomically with a marker, and resolves to its name. `sources` are
   * those that the vault may not have yet. Apart from them, a batch of any size is three files.
   */
  async publish(manifests: Manifest[], reports: Contents, sources: Contents): Promise<string> {
    const batch = newId('batch');
    await faultPoint('vault.before-blobs');
    await Promise.all([this.blobs.writeSources(sources), this.blobs.writeReports(batch, reports)]);
    await faultPoint('vault.before-manifests');
    const list = jsonObject(this.pathOf('manifests', batch), manifests);
    await this.sealed.createVerified([list]);
    await faultPoint('vault.before-commit-marker');
    const marker: CommitMarker = {
      manifestsSha256: sha256(list.bytes),
      artifactIds: manifests.map(({ artifactId }) => artifactId),
    };
    await this.sealed.createVerified([jsonObject(this.pathOf('commits', batch), marker)]);
    return batch;
  }

  async readBatch(batch: string): Promise<Manifest[]> {
    const marker = await this.sealed.readJson<CommitMarker>(this.pathOf('commits', batch));
    const path = this.pathOf('manifests', batch);
    const list = await this.sealed.read(path);
    const manifests = JSON.parse(list.toString()) as Manifest[];
    if (sha256(list) !== marker.manifestsSha256 || !manifests.every(matchesOwnHash)) {
      throw new DamagedObject(path, 'corrupt');
    }
    return manifests;
  }

  /**
   * Reads the manifests of a batch that has no commit marker. Resolves to none if they cannot be
   * read.
   */
  async readUncommitted(batch: string): Promise<Manifest[]> {
    const reading = this.sealed.readJson<Manifest[]>(this.pathOf('manifests', batch));
    return (await damageOf(reading)) ? [] : reading;
  }

  /**
   * Removes the commit marker of a damaged batch that is being published again. Its manifests stay,
   * as evidence.
   */
  revokeBatch(batch: string): Promise<void> {
    return this.store.remove([this.pathOf('commits', batch)]);
  }

  writeNotice(kind: NoticeKind, notice: Notice): Promise<void> {
    const path = this.pathOf(kind, this.nameOf(notice.id));
    return this.sealed.createVerified([jsonObject(path, notice)]);
  }

  readNotice(kind: NoticeKind, name: string): Promise<Notice> {
    return this.sealed.readJson(this.pathOf(kind, name));
  }

  /**
   * Reads a notice, with a safe fallback if it is damaged: a hold becomes a placeholder, and a
   * release or reinstatement is ignored. A damaged tombstone has no safe fallback, so it rejects.
   */
  async noticeToApply(kind: NoticeKind, name: string): Promise<Notice | undefined> {
    const found = await orDamage(() => this.readNotice(kind, name));
    if (!(found instanceof DamagedObject)) return found;
    if (kind === 'tombstones') {
      throw new DamagedObject(found.path, found.damage, DAMAGED_TOMBSTONE_ADVICE);
    }
    const isInForce = kind === 'holds' && (await damageOf(this.readNotice('releases', name)));
    return isInForce ? placeholderHold(this.projectId, name) : undefined;
  }

  async damagedNotices(): Promise<{ kind: NoticeKind; damage: DamagedObject }[]> {
    const found = [];
    for (const kind of NOTICE_KINDS) {
      for (const name of await this.list(kind)) {
        const damage = await damageOf(this.readNotice(kind, name));
        if (damage) found.push({ kind, damage });
      }
    }
    return found;
  }

  async noticesInForce(): Promise<NoticesInForce> {
    const readAll = async (kind: NoticeKind) => {
      const names = await this.list(kind);
      const notices = await Promise.all(names.map((name) => this.noticeToApply(kind, name)));
      return notices.filter((notice) => notice !== undefined);
    };
    return inForce({
      tombstones: await readAll('tombstones'),
      holds: await readAll('holds'),
      releases: await readAll('releases'),
    });
  }

  /**
   * Returns the paths of the objects that hold an artifact, given the names of its batch's packs.
   */
  pathsOf(manifest: Manifest, batch: string, packs: string[]): string[] {
    return [
      this.pathOf('commits', batch),
      this.pathOf('manifests', batch),
      ...packs.map((name) => this.blobs.packPath(name)),
      ...sourcesOf(manifest).map(({ sha256: hash }) => this.blobs.pathOf(hash)),
    ];
  }

  /**
   * Returns the paths of the project's key, tombstones and holds. Losing one would make content
   * unreadable, visible again or deletable.
   */
  async keyAndNoticePaths(): Promise<string[]> {
    const paths = [this.keyReference];
    for (const kind of ['tombstones', 'holds'] as const) {
      for (const name of await this.list(kind)) paths.push(this.pathOf(kind, name));
    }
    return paths;
  }

  /** Lists a folder's objects, ignoring stray files from file managers and sync tools. */
  async list(folder: Folder): Promise<string[]> {
    const names = await this.store.list(`${this.folder}/${folder}`);
    return names.filter((name) => /^(batch-)?[\da-f]{32}$/.test(name));
  }

  /** Returns the object name of the notice with this id. */
  nameOf(noticeId: string): string {
    return this.key.nameOf(noticeId);
  }

  private pathOf(folder: Folder, name: string): string {
    return `${this.folder}/${folder}/${name}`;
  }
}
