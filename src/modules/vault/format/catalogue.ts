import { DamagedObject } from '../vault-errors.js';
import type { Manifest } from './manifest.js';
import type { ProjectVault } from './project-vault.js';
import { orDamage } from './sealed-store.js';

const CONCURRENT_READS = 16;

interface CommittedBatch {
  batch: string;
  /** Empty if the batch is damaged. */
  manifests: Manifest[];
  damage?: DamagedObject;
}

/** Reads a project's committed batches, newest first. `include` selects them by name. */
export async function* batchesOf(
  project: ProjectVault,
  include: (batch: string) => boolean = () => true,
): AsyncGenerator<CommittedBatch> {
  const names = (await project.list('commits')).filter(include);
  const read = async (batch: string): Promise<CommittedBatch> => {
    const found = await orDamage(() => project.readBatch(batch));
    return found instanceof DamagedObject
      ? { batch, manifests: [], damage: found }
      : { batch, manifests: found };
  };
  while (names.length > 0) {
    yield* await Promise.all(names.splice(-CONCURRENT_READS).reverse().map(read));
  }
}

/**
 * Like `batchesOf`, but lists each artifact only in its newest batch. A retry or a repair can
 * publish an artifact more than once.
 */
export async function* catalogueOf(project: ProjectVault): AsyncGenerator<CommittedBatch> {
  const seen = new Set<string>();
  for await (const committed of batchesOf(project)) {
    const manifests = committed.manifests.filter(({ artifactId }) => !seen.has(artifactId));
    for (const { artifactId } of manifests) seen.add(artifactId);
    yield { ...committed, manifests };
  }
}
