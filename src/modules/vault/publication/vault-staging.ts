import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { insertInto, sql, type Transaction } from '../../../common/database/index.js';
import { sha256 } from '../../../common/hashing.js';
import { defineTopic, Outbox } from '../../outbox/index.js';
import { Admission, type ExaminedSource, type Source } from '../admission/admission.js';
import { VaultSettings } from '../vault.settings.js';
import { type Origin, provenanceOf, type ReportedTask } from './provenance.js';

/** Asks for all staged reports to be published. `taskId` is only the first task of its batch. */
export const REPORT_STAGED = defineTopic<{ taskId: string }>('vault.report-staged', 'vault');

/** One message covers every report that this process stages within this time. */
const ANNOUNCE_EVERY_MS = 200;
const DELAY_MS = ANNOUNCE_EVERY_MS + 50;

export interface QuotedReport {
  bytes: Buffer;
  /** Every document version that the report's citations and leads name. */
  documents: readonly Source[];
}

/**
 * Stages reports in Postgres for later publication, within the caller's transaction. An existing
 * receipt is replaced only if the vault has lost the report.
 */
@Injectable()
export class VaultStaging {
  private readonly admission = new Admission();
  /**
   * The document versions that this process has staged. If one is later deleted, its reports are
   * marked as lost and backfill stages it again.
   */
  private readonly stagedVersions = new LRUCache<string, true>({ max: 50_000 });
  private announcedAt = -Infinity;

  constructor(
    private readonly outbox: Outbox,
    private readonly settings: VaultSettings,
  ) {}

  /**
   * Writes a receipt for each report, with its bytes or its refusal. Resolves to whether each was
   * admitted.
   */
  async stage(
    tx: Transaction,
    ended: readonly { task: ReportedTask; report: QuotedReport }[],
    origin: Origin,
  ): Promise<boolean[]> {
    if (ended.length === 0) return [];
    const judged = ended.map(({ task, report: { bytes, documents } }) => ({
      task,
      bytes,
      verdict: this.admission.judge(task.id, bytes, documents),
    }));
    const receipts = judged.map(({ task, bytes, verdict }) => ({
      taskId: task.id,
      projectId: task.projectId,
      sha256: verdict.admitted ? verdict.report.sha256 : sha256(bytes),
      status: verdict.admitted ? 'staged' : 'refused',
      provenance: verdict.admitted ? provenanceOf(task, verdict, origin, this.settings) : null,
      stagedReport: verdict.admitted ? bytes : null,
      refusal: verdict.admitted ? null : verdict.refusal,
    }));
    await tx.run(sql`
      ${insertInto('vault_receipts', receipts)}
      ON CONFLICT (task_id) DO UPDATE
        SET status = excluded.status, staged_report = excluded.staged_report, staged_at = now(),
            refusal = excluded.refusal,
            provenance = CASE WHEN excluded.status = 'staged' THEN vault_receipts.provenance END
        WHERE vault_receipts.status = 'lost'`);

    const sources = judged.flatMap(({ task: { projectId }, verdict }) =>
      verdict.admitted ? verdict.sources.map((source) => ({ projectId, source })) : [],
    );
    await this.stageSources(
      tx,
      sources.filter(
        ({ source }) => origin === 'backfill' || !this.stagedVersions.get(source.documentVersion),
      ),
    );
    const first = judged.find(({ verdict }) => verdict.admitted);
    if (first) await this.announce(tx, first.task);
    return judged.map(({ verdict }) => verdict.admitted);
  }

  /** Inserts sources in the order of their hashes, so that two commits cannot deadlock. */
  private async stageSources(
    tx: Transaction,
    quoted: { projectId: string; source: ExaminedSource }[],
  ) {
    const distinct = [
      ...new Map(quoted.map((item) => [item.source.documentVersion, item])).values(),
    ];
    if (distinct.length === 0) return;
    const rows = distinct.map(({ projectId, source }) => ({
      projectId,
      sha256: source.sha256,
      stagedText: Buffer.from(source.text),
    }));
    await tx.run(
      sql`${insertInto('vault_sources', rows)} ORDER BY sha256, project_id ON CONFLICT DO NOTHING`,
    );
    tx.afterCommit(() => {
      for (const { source } of distinct) this.stagedVersions.set(source.documentVersion, true);
    });
  }

  /**
   * Sends a throttled message to publish. The sweep scan publishes whatever a message misses,
   * because it was rolled back or came too soon.
   */
  private async announce(tx: Transaction, { id: taskId, traceparent }: ReportedTask) {
    if (performance.now() - this.announcedAt < ANNOUNCE_EVERY_MS) return;
    this.announcedAt = performance.now();
    await this.outbox.send(tx, REPORT_STAGED, { taskId }, { traceparent, delayMs: DELAY_MS });
  }
}
