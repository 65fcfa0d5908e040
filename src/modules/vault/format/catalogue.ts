import { DamagedObject } from '../vault-errors.js';
import type { Manifest } from './manifest.js';
import type { ProjectVault } from './project-vault.js';
import { type Standing, standingOf } from './standing.js';

const BATCHES_AT_ONCE = 16;

export interface CatalogueEntry {
  manifest: Manifest;
  standing: Standing;
  batch: string;
}

export type DamageListener = (damage: DamagedObject, batch: string) => void;

/** Every committed artifact of a project once, oldest first. A batch that is damaged is skipped. */
export async function* catalogueOf(
  project: ProjectVault,
  onDamage: DamageListener,
): AsyncGenerator<CatalogueEntry> {
  const batches = await project.list('commits');
  const notices = await project.noticesInForce();
  const now = new Date();
  const seen = new Set<string>();
  const read = async (batch: string) => {
    try {
      return { batch, manifests: await project.readBatch(batch) };
    } catch (error) {
      if (!(error instanceof DamagedObject)) throw error;
      onDamage(error, batch);
      return { batch, manifests: [] };
    }
  };
  for (let next = 0; next < batches.length; next += BATCHES_AT_ONCE) {
    const group = await Promise.all(batches.slice(next, next + BATCHES_AT_ONCE).map(read));
    for (const { batch, manifests } of group) {
      for (const manifest of manifests) {
        if (seen.has(manifest.artifactId)) continue;
        seen.add(manifest.artifactId);
        yield { manifest, standing: standingOf(manifest, notices, now), batch };
      }
    }
  }
}
