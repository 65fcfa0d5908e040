import { DAY } from '../../../common/durations.js';
import { idBoundary } from '../../../common/ids.js';
import type { PackIndex } from '../format/blobs.js';
import { batchesOf } from '../format/catalogue.js';
import { type Manifest, sourcesOf } from '../format/manifest.js';
import type { ProjectVault } from '../format/project-vault.js';
import { withdraws } from '../format/standing.js';

const MAX_PUBLICATION_MS = DAY;

interface PurgeSurvey {
  packs: PackIndex;
  /** Artifacts that have a tombstone, by batch. */
  withdrawn: Map<string, Manifest[]>;
  /** The hashes of the sources that the other artifacts need. */
  needed: Set<string>;
  /** Batches with a pack and no readable manifests, which may hold any report. */
  unlisted: string[];
  /** The unlisted batches that a publisher left long ago, before it had written any manifest. */
  abandoned: string[];
}

/**
 * Finds which blobs are still referenced. It reads the vault itself, which may hold reports that
 * this database never knew.
 */
export async function surveyOf(project: ProjectVault, now: Date): Promise<PurgeSurvey> {
  const packs = await project.blobs.packs();
  const { tombstones } = await project.noticesInForce();
  const withdrawn = new Map<string, Manifest[]>();
  const needed = new Set<string>();
  const unlisted = new Set(packs.keys());
  const count = (batch: string, manifests: Manifest[]) => {
    if (manifests.length > 0) unlisted.delete(batch);
    for (const manifest of manifests) {
      if (tombstones.some((tombstone) => withdraws(tombstone, manifest))) {
        withdrawn.set(batch, [...(withdrawn.get(batch) ?? []), manifest]);
      } else for (const { sha256 } of sourcesOf(manifest)) needed.add(sha256);
    }
  };
  for await (const { batch, manifests } of batchesOf(project)) count(batch, manifests);
  for (const batch of [...unlisted]) count(batch, await project.readUncommitted(batch));

  const begun = new Set([...(await project.list('manifests')), ...(await project.list('commits'))]);
  const cutoff = idBoundary('batch', now.getTime() - MAX_PUBLICATION_MS);
  const abandoned = [...unlisted].filter((batch) => batch < cutoff && !begun.has(batch));
  return { packs, withdrawn, needed, unlisted: [...unlisted], abandoned };
}
