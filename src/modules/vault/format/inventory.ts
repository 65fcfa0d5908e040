import type { DamagedObject } from '../vault-errors.js';
import { catalogueOf } from './catalogue.js';
import type { Manifest } from './manifest.js';
import type { ProjectVault } from './project-vault.js';
import { type Standing, standingOf } from './standing.js';

export interface InventoryEntry {
  batch: string;
  manifest: Manifest;
  standing: Standing;
}

/** Every committed artifact of a project, newest batch first, with the tombstones applied. */
export async function* inventoryOf(
  project: ProjectVault,
  onDamage: (damage: DamagedObject) => void,
): AsyncGenerator<InventoryEntry> {
  const notices = await project.noticesInForce();
  const now = new Date();
  for await (const { batch, manifests, damage } of catalogueOf(project)) {
    if (damage) onDamage(damage);
    for (const manifest of manifests) {
      yield { batch, manifest, standing: standingOf(manifest, notices, now) };
    }
  }
}
