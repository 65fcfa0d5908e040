import { randomBytes } from 'node:crypto';
import { type Sql, type Transaction, sql } from '../../../common/database/index.js';
import { newId } from '../../../common/ids.js';
import type { Principal } from '../../auth/index.js';
import type { Counts, IngestionFault, Ingestion, IngestionStatus } from './ingestion.js';

export const INGESTION_COLUMNS = sql`
  id AS ingestion_id, project_id, scope, source_id, trigger, caller, settings, status, step, attempts,
  staging_key, git_commit`;

type NewIngestion = Pick<Ingestion, 'scope' | 'trigger' | 'caller' | 'settings'> &
  Partial<Pick<Ingestion, 'sourceId' | 'gitCommit'>> & { status: 'open' | 'queued' };

export interface IngestionResult {
  status: Exclude<IngestionStatus, 'open' | 'queued' | 'running'>;
  counts?: Counts;
  corpusVersion?: string | null;
  previousVersion?: string | null;
  error?: IngestionFault;
}

/** The service itself, which may change any document of the project. */
export function systemCaller(projectId: string, subject: string): Principal {
  return { projectId, subject, roles: ['admin'], groups: [], credentialId: subject };
}

export function insertIngestion(tx: Transaction, ingestion: NewIngestion): Promise<Ingestion> {
  const { scope, sourceId = null, trigger, caller, settings, status, gitCommit = null } = ingestion;
  return tx.one(sql`
    INSERT INTO ingestions
      (id, project_id, scope, source_id, trigger, caller, settings, status, git_commit, staging_key)
    VALUES (${newId('ingestion')}, ${caller.projectId}, ${scope}, ${sourceId}, ${trigger}, ${caller},
      ${settings}, ${status}, ${gitCommit}, ${randomBytes(32)})
    RETURNING ${INGESTION_COLUMNS}`);
}

/**
 * Ends the ingestions that meet `condition`, and deletes the files that they had yet to read.
 * Resolves to how many there were.
 */
export async function endIngestions(tx: Transaction, condition: Sql, result: IngestionResult) {
  const {
    status,
    counts = null,
    corpusVersion = null,
    previousVersion = null,
    error = null,
  } = result;
  const ended = await tx.rows<{ id: string }>(sql`
    UPDATE ingestions SET status = ${status}, counts = ${counts}, corpus_version = ${corpusVersion},
      previous_version = ${previousVersion}, error = ${error}, finished_at = now(), step = NULL,
      lease = NULL, lease_expires_at = NULL, staging_key = NULL, listing = NULL
    WHERE finished_at IS NULL AND ${condition} RETURNING id`);
  await tx.run(sql`
    DELETE FROM ingestion_files
    WHERE ingestion_id = ANY(${ended.map(({ id }) => id)}) AND status = 'pending'`);
  return ended.length;
}
