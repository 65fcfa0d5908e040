import { Database, sql } from '../../../common/database/index.js';
import { ScanCursors } from '../../../common/scan-cursors.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { type ArtifactRef, ArtifactStore } from '../../artifacts/index.js';
import { AuditLog, SYSTEM_ACTOR } from '../../audit/index.js';
import { REPORT_HASHES } from '../../tasks/index.js';
import { VaultReader } from '../../vault/index.js';

const BATCH_SIZE = 2000;

/**
 * Restores missing or altered reports from the vault, or escalates them. Until then, reads are
 * served from the vault. Each pass checks the next batch of tasks, and starts over after the last.
 */
@ScheduledScan()
export class DamagedArtifactsScan implements Scan {
  readonly name = 'damaged-artifacts';
  readonly everyMs = 15_000;

  constructor(
    private readonly db: Database,
    private readonly cursors: ScanCursors,
    private readonly artifacts: ArtifactStore,
    private readonly vault: VaultReader,
    private readonly audit: AuditLog,
  ) {}

  async pass(): Promise<Finding[]> {
    const batch = await this.db.rows<ArtifactRef>(sql`
      SELECT project_id, task_id, sha256 FROM ${REPORT_HASHES} report
      WHERE task_id > ${await this.cursors.read(this.name)} AND sha256 IS NOT NULL
      ORDER BY task_id LIMIT ${BATCH_SIZE}`);
    const damaged = await this.artifacts.damagedAmong(batch.map(({ sha256 }) => sha256));
    const findings: Finding[] = [];
    for (const ref of batch.filter(({ sha256 }) => damaged.has(sha256))) {
      const finding = await this.repair(ref);
      if (finding) findings.push(finding);
    }
    await this.db.statement((tx) =>
      this.cursors.write(tx, this.name, batch[BATCH_SIZE - 1]?.taskId ?? ''),
    );
    return findings;
  }

  /** Restores one report. A withdrawn report is meant to be absent, so it gives no finding. */
  private async repair(ref: ArtifactRef): Promise<Finding | undefined> {
    const { projectId, taskId: resource } = ref;
    const copy = await this.vault.read(ref);
    if (copy === 'withdrawn') return undefined;
    if (copy === 'damaged') {
      const detail =
        'The report is missing or altered, and the vault has no copy to give. It is not served.';
      return { resource, outcome: 'escalated', detail };
    }
    await this.db.transaction(async (tx) => {
      await this.artifacts.restore(tx, projectId, copy);
      const action = 'artifact.repaired';
      await this.audit.record(tx, { projectId, actor: SYSTEM_ACTOR, action, resource });
    });
    const detail = "The report was missing or altered, and is back from the vault's copy.";
    return { resource, outcome: 'repaired', detail };
  }
}
