import type { DamagedObject } from '../vault-errors.js';
import { catalogueOf } from './catalogue.js';
import type { Manifest } from './manifest.js';
import { MemberReader } from './member-reader.js';
import type { NoticesInForce } from './notices.js';
import type { ProjectVault } from './project-vault.js';
import { damageOf } from './sealed-store.js';
import { standingOf, withdraws } from './standing.js';

export interface Damage {
  /** Null for a revocation. */
  projectId: string | null;
  path: string;
  damage: DamagedObject['damage'];
  /** The tasks whose reports are affected, as far as the vault can still tell. */
  taskIds: string[];
}

/** Decrypts and hashes everything that a project's folder should hold. It changes nothing. */
export async function scrubProject(
  project: ProjectVault,
): Promise<{ verified: number; damage: Damage[] }> {
  const found = new Map<string, Damage>();
  const record = ({ path, damage }: DamagedObject, ...taskIds: string[]) => {
    const entry = found.get(path) ?? { projectId: project.projectId, path, damage, taskIds: [] };
    entry.taskIds.push(...taskIds);
    found.set(path, entry);
  };

  const damagedNotices = await project.damagedNotices();
  for (const { damage } of damagedNotices) record(damage);
  // Without every tombstone, a blob that was deleted on purpose would look lost.
  if (damagedNotices.some(({ kind }) => kind === 'tombstones')) {
    return { verified: 0, damage: [...found.values()] };
  }

  const uncommitted = new Set(await project.list('manifests'));
  const notices = await project.noticesInForce();
  const members = new MemberReader(project);
  const known = new Set<string>();
  const now = new Date();
  let verified = 0;
  for await (const { batch, manifests, damage } of catalogueOf(project)) {
    uncommitted.delete(batch);
    if (damage) record(damage);
    for (const { artifactId } of manifests) known.add(artifactId);
    const kept = manifests.filter((manifest) => standingOf(manifest, notices, now) !== 'deleted');
    for (const artifact of kept) {
      const outcome = await members.verify(batch, artifact);
      if (Buffer.isBuffer(outcome)) verified++;
      else if (!mayHaveBeenPurged(artifact, notices, now)) {
        for (const damage of outcome) record(damage, artifact.resource.id);
      }
    }
  }

  // Manifests without a marker are harmless once another batch has committed the same artifacts.
  for (const batch of uncommitted) {
    const stranded = (await project.readUncommitted(batch)).filter(
      (manifest) =>
        !known.has(manifest.artifactId) && standingOf(manifest, notices, now) === 'readable',
    );
    const damage = stranded.length > 0 && (await damageOf(project.readBatch(batch)));
    if (damage) record(damage, ...stranded.map(({ resource }) => resource.id));
  }
  return { verified, damage: [...found.values()] };
}

/**
 * Whether a missing blob may have been purged on purpose. A hold placed after the tombstone may
 * have come after the purge too.
 */
function mayHaveBeenPurged(artifact: Manifest, { tombstones, holds }: NoticesInForce, now: Date) {
  const ownTombstones = tombstones.filter((tombstone) => withdraws(tombstone, artifact));
  const earlier = holds.filter((hold) => ownTombstones.every(({ at }) => hold.at <= at));
  return standingOf(artifact, { tombstones: ownTombstones, holds: earlier }, now) === 'deleted';
}
