import { Database, sql } from '../../../common/database/index.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { type ArtifactRef, ArtifactStore } from '../../artifacts/index.js';
import { ScanCursors } from '../scan-cursors.js';

const BATCH = 2000;

/**
 * Reports that are missing or altered: put back from the vault, or escalated. No read serves one
 * meanwhile. Each pass checks the next batch of tasks, and the passes go round for ever.
 */
@ScheduledScan()
export class DamagedArtifactsScan implements Scan {
  readonly name = 'damaged-artifacts';
  readonly everyMs = 15_000;

  constructor(
    private readonly db: Database,
    private readonly cursors: ScanCursors,
    private readonly artifacts: ArtifactStore,
  ) {}

  async pass(): Promise<Finding[]> {
    const batch = await this.db.rows<ArtifactRef>(sql`
      SELECT project_id, id AS task_id, artifact_sha256 AS sha256 FROM tasks
      WHERE id > ${await this.cursors.read(this.name)} AND artifact_sha256 IS NOT NULL
      ORDER BY id LIMIT ${BATCH}`);
    const damaged = await this.artifacts.damagedAmong(batch.map(({ sha256 }) => sha256));
    const findings: Finding[] = [];
    for (const ref of batch.filter(({ sha256 }) => damaged.has(sha256))) {
      findings.push({
        subject: ref.taskId,
        outcome: 'escalated',
        detail:
          'The report is missing or altered, and the vault has no copy to give. It is not served.',
      });
    }
    await this.db.statement((tx) =>
      this.cursors.write(tx, this.name, batch[BATCH - 1]?.taskId ?? ''),
    );
    return findings;
  }
}
