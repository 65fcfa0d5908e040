import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type Sql, sql, type Transaction } from '../../../common/database/index.js';
import { sha256 } from '../../../common/hashing.js';
import { defineTopic, Outbox } from '../../outbox/index.js';
import { Admission, type ExaminedSource, type Source } from '../admission/admission.js';
import { VaultSettings } from '../vault.settings.js';
import { type Ending, provenanceOf, type ReportedTask } from './provenance.js';

/** It asks for all that is staged to be published. The task is only the first of its batch. */
export const REPORT_STAGED = defineTopic<{ taskId: string }>('vault.report-staged', 'vault');

/** One message stands for every report that this process stages within this time. */
const ANNOUNCE_EVERY_MS = 200;
const DELAY_MS = ANNOUNCE_EVERY_MS + 50;

export interface QuotedReport {
  bytes: Buffer;
  /** Every version that its citations and leads name. */
  documents: readonly Source[];
}

/** Both parts go in one transaction. */
export interface Staging {
  admitted: boolean;
  /** The receipt, with the report's bytes or the refusal, to embed in a larger statement. */
  insertion: (condition: Sql) => Sql;
  /** Stages new sources and the message. Under load it seldom has anything to send. */
  complete: (tx: Transaction) => Promise<void>;
}

/** The way into the vault. A task that has a receipt keeps it, unless the vault lost the report. */
@Injectable()
export class VaultStaging {
  private readonly admission = new Admission();
  /** Should one go after all, its reports count as lost, and backfill stages it again. */
  private readonly stagedVersions = new LRUCache<string, true>({ max: 50_000 });
  private announcedAt = -Infinity;

  constructor(
    private readonly outbox: Outbox,
    private readonly settings: VaultSettings,
  ) {}

  /** For a task whose next event is its last. */
  atCommit(task: ReportedTask, report: QuotedReport): Staging {
    const ending = { version: task.version + 1, at: sql`now()`, origin: 'commit' } as const;
    return this.prepare(task, report, ending);
  }

  /** For a task that has ended. */
  forBackfill(task: ReportedTask & { updatedAt: Date }, report: QuotedReport): Staging {
    for (const { documentVersion } of report.documents) this.stagedVersions.delete(documentVersion);
    const at = sql`${task.updatedAt}::timestamptz`;
    return this.prepare(task, report, { version: task.version, at, origin: 'backfill' });
  }

  private prepare(task: ReportedTask, { bytes, documents }: QuotedReport, ending: Ending): Staging {
    const verdict = this.admission.judge(task.id, bytes, documents);
    if (!verdict.admitted) {
      const insertion = (condition: Sql) => sql`
        INSERT INTO vault_receipts AS r (task_id, project_id, sha256, state, refusal)
        SELECT ${task.id}, ${task.projectId}, ${sha256(bytes)}, 'refused',
          ${JSON.stringify(verdict.refusal)}
        WHERE ${condition}
        ON CONFLICT (task_id) DO UPDATE
          SET state = 'refused', refusal = excluded.refusal, provenance = NULL
          WHERE r.state = 'lost'`;
      return { admitted: false, insertion, complete: () => Promise.resolve() };
    }
    const insertion = (condition: Sql) => sql`
      INSERT INTO vault_receipts AS r (task_id, project_id, sha256, state, provenance, staged_report)
      SELECT ${task.id}, ${task.projectId}, ${verdict.report.sha256}, 'staged',
        ${provenanceOf(task, verdict, ending, this.settings)}, ${bytes}
      WHERE ${condition}
      ON CONFLICT (task_id) DO UPDATE
        SET state = 'staged', staged_report = excluded.staged_report, staged_at = now()
        WHERE r.state = 'lost'`;
    const complete = async (tx: Transaction) => {
      await this.stageSources(tx, task.projectId, verdict.sources);
      await this.announce(tx, task);
    };
    return { admitted: true, insertion, complete };
  }

  /** In the order of their hashes, or two commits could each wait for the other's row. */
  private async stageSources(tx: Transaction, projectId: string, quoted: ExaminedSource[]) {
    const sources = quoted.filter((it) => !this.stagedVersions.get(it.documentVersion));
    if (sources.length === 0) return;
    await tx.run(sql`
      INSERT INTO vault_sources (project_id, sha256, staged_text)
      SELECT ${projectId}, sha256, convert_to(text, 'UTF8')
      FROM unnest(
        ${sources.map(({ sha256 }) => sha256)}::text[], ${sources.map(({ text }) => text)}::text[]
      ) AS source (sha256, text)
      ORDER BY sha256
      ON CONFLICT DO NOTHING`);
    tx.afterCommit(() => {
      for (const { documentVersion } of sources) this.stagedVersions.set(documentVersion, true);
    });
  }

  /** What a message misses, because it was rolled back or came too soon, the sweep publishes. */
  private async announce(tx: Transaction, { id: taskId, traceparent }: ReportedTask) {
    if (performance.now() - this.announcedAt < ANNOUNCE_EVERY_MS) return;
    this.announcedAt = performance.now();
    await this.outbox.send(tx, REPORT_STAGED, { taskId }, { traceparent, delayMs: DELAY_MS });
  }
}
