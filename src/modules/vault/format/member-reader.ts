import { DamagedObject } from '../vault-errors.js';
import type { PackedReports, PackIndex } from './blobs.js';
import { type Provenance, sourcesOf } from './manifest.js';
import type { ProjectVault } from './project-vault.js';
import { damageOf, orDamage } from './sealed-store.js';

/**
 * Reads and verifies the members of artifacts: their report and sources. Used batch by batch, it
 * reads each pack and each source once.
 */
export class MemberReader {
  private readonly checked = new Map<string, DamagedObject | undefined>();
  private index: PackIndex | undefined;
  private currentBatch: { batch: string; reports: PackedReports } | undefined;

  constructor(private readonly project: ProjectVault) {}

  /** The hashes of the damaged sources found so far. */
  get damagedSources(): string[] {
    return [...this.checked].filter(([, damage]) => damage).map(([hash]) => hash);
  }

  /**
   * Resolves to the report's bytes if every member is intact, and otherwise to the damaged objects.
   */
  async verify(batch: string, artifact: Provenance): Promise<Buffer | DamagedObject[]> {
    const reports = await this.reportsIn(batch);
    const report = await orDamage(() => reports(artifact.members[0].sha256));
    const damage: DamagedObject[] = [];
    for (const { sha256 } of sourcesOf(artifact)) {
      if (!this.checked.has(sha256)) {
        this.checked.set(sha256, await damageOf(this.project.blobs.readSource(sha256)));
      }
      const found = this.checked.get(sha256);
      if (found) damage.push(found);
    }
    if (report instanceof DamagedObject) return [report, ...damage];
    return damage.length > 0 ? damage : report;
  }

  private async reportsIn(batch: string): Promise<PackedReports> {
    const { blobs } = this.project;
    this.index ??= await blobs.packs();
    if (this.currentBatch?.batch !== batch) {
      this.currentBatch = { batch, reports: await blobs.readReports(batch, this.index) };
    }
    return this.currentBatch.reports;
  }
}
