import { type Sql, sql, type Transaction } from '../../../common/database/index.js';
import { isStoredIntact } from '../../artifacts/index.js';
import { isProject } from '../../auth/index.js';
import { REPORT_HASHES } from '../../tasks/index.js';
import { isWithdrawn, type Manifest } from '../../vault/index.js';
import type { Recovery } from '../entities/recovery.entity.js';
import { type Preview, PROMOTABLE_OUTCOMES } from './outcomes.js';

export interface ImportedArtifact {
  manifest: Manifest;
  /** The report's verified bytes, or the reason why there are none. */
  report: Buffer | 'withdrawn' | 'damaged';
}

/**
 * Stores imported artifacts in a recovery's quarantine. An artifact may be in several batches, and
 * its first undamaged copy is kept.
 */
export async function addToQuarantine(
  tx: Transaction,
  recovery: Recovery,
  artifacts: ImportedArtifact[],
) {
  const distinct = new Map<string, ImportedArtifact>();
  for (const artifact of artifacts) {
    const { artifactId } = artifact.manifest;
    if ((distinct.get(artifactId)?.report ?? 'damaged') === 'damaged') {
      distinct.set(artifactId, artifact);
    }
  }
  const items = [...distinct.values()];
  await tx.run(sql`
    INSERT INTO recovery_items AS item
      (recovery_id, artifact_id, project_id, task_id, sha256, manifest, outcome, report)
    SELECT ${recovery.recoveryId}, manifest ->> 'artifactId', manifest ->> 'projectId',
      manifest -> 'resource' ->> 'id', manifest -> 'members' -> 0 ->> 'sha256',
      manifest, outcome, report
    FROM unnest(
      ${items.map(({ manifest }) => JSON.stringify(manifest))}::jsonb[],
      ${items.map(({ report }) => (Buffer.isBuffer(report) ? 'task_missing' : report))}::text[],
      ${items.map(({ report }) => (Buffer.isBuffer(report) ? report : null))}::bytea[]
    ) AS arrival (manifest, outcome, report)
    ON CONFLICT (recovery_id, artifact_id) DO UPDATE
      SET manifest = excluded.manifest, outcome = excluded.outcome, report = excluded.report
      WHERE item.outcome = 'damaged'`);
  await updateOutcomes(tx, recovery, sql`i.artifact_id = ANY(${[...distinct.keys()]})`);
}

/**
 * Compares the quarantined reports with the database as it is now, and summarises their outcomes.
 */
export async function previewOf(tx: Transaction, recovery: Recovery): Promise<Preview> {
  const { recoveryId, mode } = recovery;
  await updateOutcomes(tx, recovery, sql`true`);
  await dropUnquotedSources(tx, recoveryId);
  const outcomes = await tx.rows<Preview['outcomes'][number]>(sql`
    SELECT outcome, count(*) FROM recovery_items WHERE recovery_id = ${recoveryId}
    GROUP BY outcome ORDER BY outcome`);
  const { sha256 } = await tx.one<Pick<Preview, 'sha256'>>(sql`
    SELECT encode(sha256(convert_to(coalesce(
      string_agg(artifact_id || ' ' || outcome || chr(10), '' ORDER BY artifact_id), ''
    ), 'UTF8')), 'hex') AS sha256
    FROM recovery_items WHERE recovery_id = ${recoveryId}`);
  const recoverable = outcomes
    .filter(({ outcome }) => PROMOTABLE_OUTCOMES[mode].includes(outcome))
    .reduce((sum, { count }) => sum + count, 0);
  return { sha256, recoverable, outcomes };
}

export async function dropUnquotedSources(tx: Transaction, recoveryId: string): Promise<void> {
  await tx.run(sql`
    DELETE FROM recovery_sources s WHERE recovery_id = ${recoveryId} AND NOT EXISTS (
      SELECT FROM recovery_items i, jsonb_array_elements(i.manifest -> 'members') AS member
      WHERE i.recovery_id = ${recoveryId} AND i.report IS NOT NULL
        AND (i.project_id, member ->> 'sha256') = (s.project_id, s.sha256))`);
}

/**
 * Sets the outcome of each quarantined report. One that will not be promoted loses its bytes at
 * once, so its outcome is final.
 */
async function updateOutcomes(
  tx: Transaction,
  { recoveryId, mode }: Recovery,
  condition: Sql,
): Promise<void> {
  const isItsTask = sql`(t.project_id, t.sha256) = (i.project_id, i.sha256)`;
  await tx.run(sql`
    WITH judged AS (
      SELECT i.artifact_id, CASE
        WHEN ${isWithdrawn(sql`i.manifest`)} THEN 'withdrawn'
        WHEN ${isItsTask} AND ${isStoredIntact(sql`i.sha256`, sql`i.report`)} THEN 'present'
        WHEN ${mode} = 'collection' AND EXISTS (
          SELECT FROM recovery_items earlier WHERE earlier.collected
            AND (earlier.project_id, earlier.artifact_id) = (i.project_id, i.artifact_id))
          THEN 'present'
        WHEN t.task_id IS NULL THEN 'task_missing'
        WHEN ${isItsTask} AND ${isProject(sql`i.project_id`)} THEN 'report_missing'
        ELSE 'conflict' END AS outcome
      FROM recovery_items i LEFT JOIN ${REPORT_HASHES} t ON t.task_id = i.task_id
      WHERE i.recovery_id = ${recoveryId} AND i.report IS NOT NULL AND ${condition}
    )
    UPDATE recovery_items item SET outcome = judged.outcome,
      report = CASE WHEN judged.outcome = ANY(${PROMOTABLE_OUTCOMES[mode]}) THEN report END
    FROM judged
    WHERE (item.recovery_id, item.artifact_id) = (${recoveryId}, judged.artifact_id)
      AND (item.outcome <> judged.outcome OR judged.outcome <> ALL(${PROMOTABLE_OUTCOMES[mode]}))`);
}
