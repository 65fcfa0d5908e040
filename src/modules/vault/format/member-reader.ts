import { DamagedObject } from '../vault-errors.js';
import type { PackedReports, PackIndex } from './blobs.js';
import { type Provenance, sourcesOf } from './manifest.js';
import type { ProjectVault } from './project-vault.js';
import { damageOf, orDamage } from './sealed-store.js';

/** For a pass over artifacts, batch by batch. It reads each pack and each source once. */
export class MemberReader {
  private readonly checked = new Map<string, DamagedObject | undefined>();
  private index: PackIndex | undefined;
  private open: { batch: string; reports: PackedReports } | undefined;

  constructor(private readonly project: ProjectVault) {}

  /** The hashes of those met so far. */
  get damagedSources(): string[] {
    return [...this.checked].filter(([, damage]) => damage).map(([hash]) => hash);
  }

  /** The report's bytes if every member is whole, and otherwise what is damaged. */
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
    if (this.open?.batch !== batch) {
      this.open = { batch, reports: await blobs.readReports(batch, this.index) };
    }
    return this.open.reports;
  }
}
