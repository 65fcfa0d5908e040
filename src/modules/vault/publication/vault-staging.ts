import { Injectable } from '@nestjs/common';
import { sql, type Transaction } from '../../../common/database/index.js';
import { sha256 } from '../../../common/hashing.js';
import { defineTopic, envelope, Outbox } from '../../outbox/index.js';
import {
  Admission,
  type ExaminedSource,
  type Refusal,
  type Source,
  type Verdict,
} from '../admission/admission.js';
import { VaultSettings } from '../vault.settings.js';
import { type FinishedTask, type Origin, provenanceOf } from './provenance.js';

export const REPORT_STAGED = defineTopic<{ taskId: string }>('vault.report-staged', 'vault');

export interface PreparedReport {
  report: Buffer;
  verdict: Verdict;
}

/** The way into the vault: judge a report first, then stage it in the terminal transaction. */
@Injectable()
export class VaultStaging {
  private readonly admission = new Admission();

  constructor(
    private readonly outbox: Outbox,
    private readonly settings: VaultSettings,
  ) {}

  /** `documents` must hold every version that the report's citations and leads name. */
  prepare(taskId: string, report: Buffer, documents: readonly Source[]): PreparedReport {
    return { report, verdict: this.admission.judge(taskId, report, documents) };
  }

  /**
   * One statement, and a second the first time that a document version is quoted. A task that has
   * a receipt keeps it, unless the vault has lost the report.
   */
  async stage(
    tx: Transaction,
    task: FinishedTask,
    { report, verdict }: PreparedReport,
    origin: Origin = 'commit',
  ): Promise<void> {
    if (!verdict.admitted) return recordRefusal(tx, task, sha256(report), verdict.refusal);
    const { id: taskId, projectId } = task;
    const { sources } = verdict;
    const provenance = provenanceOf(task, verdict, origin, this.settings);
    const messages = [envelope(REPORT_STAGED, { taskId }, { traceparent: task.traceparent })];
    const outcome = await tx.one<{ staged: boolean; known: string[] }>(sql`
      WITH receipt AS (
        INSERT INTO vault_receipts AS r
          (task_id, project_id, sha256, state, provenance, staged_report)
        VALUES (${taskId}, ${projectId}, ${verdict.report.sha256}, 'staged',
          ${JSON.stringify(provenance)}, ${report})
        ON CONFLICT (task_id) DO UPDATE
          SET state = 'staged', staged_report = excluded.staged_report, staged_at = now()
          WHERE r.state = 'lost'
        RETURNING task_id
      ), message AS (${this.outbox.insertion(messages, sql`EXISTS (SELECT FROM receipt)`)})
      SELECT EXISTS (SELECT FROM receipt) AS staged, ARRAY(
        SELECT sha256 FROM vault_sources
        WHERE project_id = ${projectId} AND sha256 = ANY(${sources.map((it) => it.sha256)})
      ) AS known`);
    if (!outcome.staged) return;
    this.outbox.publishAfterCommit(tx, messages);
    const unknown = sources.filter((source) => !outcome.known.includes(source.sha256));
    if (unknown.length > 0) await stageSources(tx, projectId, unknown);
  }
}

async function recordRefusal(tx: Transaction, task: FinishedTask, hash: string, refusal: Refusal) {
  await tx.run(sql`
    INSERT INTO vault_receipts AS r (task_id, project_id, sha256, state, refusal)
    VALUES (${task.id}, ${task.projectId}, ${hash}, 'refused', ${JSON.stringify(refusal)})
    ON CONFLICT (task_id) DO UPDATE
      SET state = 'refused', refusal = excluded.refusal, provenance = NULL
      WHERE r.state = 'lost'`);
}

/** In the order of their hashes, or two commits could each wait for the other's row. */
function stageSources(tx: Transaction, projectId: string, sources: ExaminedSource[]) {
  return tx.run(sql`
    INSERT INTO vault_sources (project_id, sha256, staged_text)
    SELECT ${projectId}, sha256, convert_to(text, 'UTF8')
    FROM unnest(
      ${sources.map(({ sha256 }) => sha256)}::text[], ${sources.map(({ text }) => text)}::text[]
    ) AS source (sha256, text)
    ORDER BY sha256
    ON CONFLICT DO NOTHING`);
}
