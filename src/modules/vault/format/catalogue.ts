import { DamagedObject } from '../vault-errors.js';
import type { Manifest } from './manifest.js';
import type { ProjectVault } from './project-vault.js';
import { orDamage } from './sealed-store.js';

const BATCHES_AT_ONCE = 16;

interface CommittedBatch {
  batch: string;
  /** None if the batch is damaged. */
  manifests: Manifest[];
  damage?: DamagedObject;
}

/** A project's committed batches, newest first: all, or those whose names are `wanted`. */
export async function* batchesOf(
  project: ProjectVault,
  wanted: (batch: string) => boolean = () => true,
): AsyncGenerator<CommittedBatch> {
  const names = (await project.list('commits')).filter(wanted);
  const read = async (batch: string): Promise<CommittedBatch> => {
    const found = await orDamage(() => project.readBatch(batch));
    return found instanceof DamagedObject
      ? { batch, manifests: [], damage: found }
      : { batch, manifests: found };
  };
  while (names.length > 0) {
    yield* await Promise.all(names.splice(-BATCHES_AT_ONCE).reverse().map(read));
  }
}

/** Likewise, with each artifact only in its newest batch. A retry or a repair publishes it again. */
export async function* catalogueOf(project: ProjectVault): AsyncGenerator<CommittedBatch> {
  const seen = new Set<string>();
  for await (const committed of batchesOf(project)) {
    const manifests = committed.manifests.filter(({ artifactId }) => !seen.has(artifactId));
    for (const { artifactId } of manifests) seen.add(artifactId);
    yield { ...committed, manifests };
  }
}
