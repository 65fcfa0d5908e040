import { Injectable } from '@nestjs/common';
import { Database, type Sql, sql, type Transaction } from '../../../common/database/index.js';
import { fingerprint } from '../../../common/hashing.js';
import {
  ArtifactStore,
  ArtifactVerifier,
  InvalidReport,
  PURGED_REPORTS,
  type VerifiedArtifact,
} from '../../artifacts/index.js';
import { DocumentAccess, ErasureService } from '../../corpus/index.js';
import { LASTING_REPORTS, REPORT_HASHES, type Task, TaskRows } from '../../tasks/index.js';
import {
  hasReceipt,
  hasTombstone,
  HeldReportArchiver,
  RECEIPT_STATES,
  VaultStaging,
} from '../../vault/index.js';
import type { BackfillStepView, SkippedView } from '../api/coverage.views.js';
import { isExcluded } from './exclusions.service.js';

const STEP_SIZE = 200;

const LOST = sql`SELECT task_id AS id FROM ${RECEIPT_STATES} report WHERE status = 'lost'`;

interface VerifiedReport {
  task: Task;
  report: VerifiedArtifact;
}

/**
 * Stages again the reports that the vault lacks, after verifying each against its task's terminal
 * event.
 */
@Injectable()
export class BackfillService {
  constructor(
    private readonly db: Database,
    private readonly tasks: TaskRows,
    private readonly artifacts: ArtifactStore,
    private readonly verifier: ArtifactVerifier,
    private readonly access: DocumentAccess,
    private readonly erasures: ErasureService,
    private readonly staging: VaultStaging,
    private readonly heldReports: HeldReportArchiver,
  ) {}

  /**
   * Backfills the next reports that are lost or have no receipt. Finding the second kind reads
   * every task.
   */
  step(cursor: string | null | undefined): Promise<BackfillStepView> {
    const missing = sql`
      SELECT task_id FROM ${LASTING_REPORTS} report WHERE NOT ${hasReceipt(sql`report.task_id`)}`;
    return this.stepAmong(sql`${LOST} UNION ALL ${missing}`, cursor ?? '');
  }

  /** Backfills only the next lost reports, which an index finds. */
  stepOverLost(cursor: string): Promise<BackfillStepView> {
    return this.stepAmong(LOST, cursor);
  }

  /**
   * Backfills the next page of `candidates`, and of withdrawn reports that a hold keeps and the
   * vault lacks.
   */
  private async stepAmong(candidates: Sql, cursor: string): Promise<BackfillStepView> {
    const page = await this.db.rows<{ id: string; isHeld: boolean }>(sql`
      SELECT id, is_held FROM (
        SELECT id, false AS is_held FROM (${candidates}) candidate
        WHERE NOT ${hasTombstone(sql`candidate.id`)} AND NOT EXISTS (
          SELECT FROM ${REPORT_HASHES} report JOIN ${PURGED_REPORTS} purged USING (sha256)
          WHERE report.task_id = candidate.id)
        UNION ALL SELECT task_id, true FROM ${RECEIPT_STATES} report WHERE lacks_held_copy
      ) gap
      WHERE id > ${cursor} AND NOT ${isExcluded(sql`gap.id`)} ORDER BY id LIMIT ${STEP_SIZE}`);
    const skipped = await this.stageAll(page.filter(({ isHeld }) => !isHeld).map(({ id }) => id));
    for (const { id: taskId } of page.filter(({ isHeld }) => isHeld)) {
      if (await this.heldReports.archive(taskId, (sha256) => this.readStoredReport(sha256)))
        continue;
      skipped.push({ taskId, detail: 'It is held, and the database no longer has all of it.' });
    }
    const nextCursor = page[STEP_SIZE - 1]?.id ?? null;
    return { staged: page.length - skipped.length, skipped, nextCursor };
  }

  private async readStoredReport(sha256: string): Promise<Buffer | null> {
    return (await this.artifacts.byHash([sha256])).get(sha256)?.bytes ?? null;
  }

  private async stageAll(ids: string[]): Promise<SkippedView[]> {
    const tasks = ids.length > 0 ? await this.tasks.findMany(ids) : [];
    const skipped: SkippedView[] = [];
    const verified: VerifiedReport[] = [];
    for (const taskId of ids) {
      const task = tasks.find(({ id }) => id === taskId);
      const result = task ? await this.verify(task) : 'The task is no longer in the database.';
      if (typeof result === 'string') skipped.push({ taskId, detail: result });
      else verified.push(result);
    }
    for (const projectId of new Set(verified.map(({ task }) => task.projectId))) {
      const inProject = verified.filter(({ task }) => task.projectId === projectId);
      skipped.push(...(await this.db.transaction((tx) => this.stage(tx, projectId, inProject))));
    }
    return skipped;
  }

  /** Stages one project's reports, and resolves to those that had to be skipped. */
  private async stage(tx: Transaction, projectId: string, verified: VerifiedReport[]) {
    await this.access.holdAgainstErasure(tx, projectId);
    const quoted = verified.flatMap(({ report }) => report.documents);
    const erased = new Set(await this.erasures.erased(tx, projectId, quoted));
    const notErased = verified.filter(
      ({ report }) => !report.documents.some((item) => erased.has(item)),
    );
    const admitted = await this.staging.stage(tx, notErased, 'backfill');
    const skippedBecause = (detail: string) => (item: VerifiedReport) => ({
      taskId: item.task.id,
      detail,
    });
    return [
      ...verified
        .filter((item) => !notErased.includes(item))
        .map(skippedBecause('It has just been withdrawn.')),
      ...notErased
        .filter((_, at) => !admitted[at])
        .map(skippedBecause('Admission has refused it.')),
    ];
  }

  /**
   * Checks that the task, its last event and the stored bytes all name one valid report. Resolves
   * to the reason if they do not.
   */
  private async verify(task: Task): Promise<VerifiedReport | string> {
    const { id: taskId, runId, corpusVersion, artifactSha256 } = task;
    const [last] = await this.tasks.events(taskId, task.version - 1);
    const eventMatches =
      last?.type === `task.${task.status}` &&
      last.data.artifactSha256 === artifactSha256 &&
      fingerprint(last.data) === last.payloadSha256;
    if (!eventMatches || runId === null) return 'No terminal event vouches for its report.';
    try {
      const owner = { taskId, runId, corpusVersion };
      const report = await this.verifier.verify(task.projectId, owner, task.corpora);
      return report?.sha256 === artifactSha256 ? { task, report } : 'Its report is missing.';
    } catch (error) {
      if (error instanceof InvalidReport) return error.message;
      throw error;
    }
  }
}
