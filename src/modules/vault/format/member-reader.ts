import { DamagedObject } from '../vault-errors.js';
import type { PackedReports, PackIndex } from './blobs.js';
import { type Provenance, sourcesOf } from './manifest.js';
import type { ProjectVault } from './project-vault.js';
import { damageOf, orDamage } from './sealed-store.js';

/** For a pass over many artifacts. It reads each source once, however many reports share it. */
export class MemberReader {
  private readonly checked = new Map<string, DamagedObject | undefined>();
  private index: Promise<PackIndex> | undefined;

  constructor(private readonly project: ProjectVault) {}

  /** The hashes of those met so far. */
  get damagedSources(): string[] {
    return [...this.checked].filter(([, damage]) => damage).map(([hash]) => hash);
  }

  async reportsIn(batch: string): Promise<PackedReports> {
    this.index ??= this.project.blobs.packs();
    return this.project.blobs.readReports(batch, await this.index);
  }

  async damageIn(artifact: Provenance, reports: PackedReports): Promise<DamagedObject[]> {
    const found: unknown[] = [await orDamage(() => reports(artifact.members[0].sha256))];
    for (const { sha256 } of sourcesOf(artifact)) {
      if (!this.checked.has(sha256)) {
        this.checked.set(sha256, await damageOf(this.project.blobs.readSource(sha256)));
      }
      found.push(this.checked.get(sha256));
    }
    return found.filter((outcome) => outcome instanceof DamagedObject);
  }
}
