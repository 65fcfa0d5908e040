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
import { DocumentAccess, Erasures } from '../../corpus/index.js';
import { LASTING_REPORTS, REPORT_HASHES, type Task, TaskRows } from '../../tasks/index.js';
import {
  hasReceipt,
  hasTombstone,
  HeldCopies,
  REPORT_STANDINGS,
  VaultStaging,
} from '../../vault/index.js';
import type { BackfillStepView, SkippedView } from '../api/coverage.views.js';
import { isExcluded } from './exclusions.service.js';

const STEP_SIZE = 200;

const LOST = sql`SELECT task_id AS id FROM ${REPORT_STANDINGS} report WHERE status = 'lost'`;

interface Proven {
  task: Task;
  report: VerifiedArtifact;
}

/** Stages again the reports that the vault lacks, if the database proves them final. */
@Injectable()
export class Backfill {
  constructor(
    private readonly db: Database,
    private readonly tasks: TaskRows,
    private readonly artifacts: ArtifactStore,
    private readonly verifier: ArtifactVerifier,
    private readonly access: DocumentAccess,
    private readonly erasures: Erasures,
    private readonly staging: VaultStaging,
    private readonly heldCopies: HeldCopies,
  ) {}

  /** Those that are lost or have no receipt. Finding the second kind means reading every task. */
  step(cursor: string | null | undefined): Promise<BackfillStepView> {
    const missing = sql`
      SELECT task_id FROM ${LASTING_REPORTS} report WHERE NOT ${hasReceipt(sql`report.task_id`)}`;
    return this.stepAmong(sql`${LOST} UNION ALL ${missing}`, cursor ?? '');
  }

  /** Only those that are lost, which an index finds. */
  stepOverLost(cursor: string): Promise<BackfillStepView> {
    return this.stepAmong(LOST, cursor);
  }

  /** Together with the withdrawn reports that a hold keeps. */
  private async stepAmong(candidates: Sql, cursor: string): Promise<BackfillStepView> {
    const page = await this.db.rows<{ id: string; isHeld: boolean }>(sql`
      SELECT id, is_held FROM (
        SELECT id, false AS is_held FROM (${candidates}) candidate
        WHERE NOT ${hasTombstone(sql`candidate.id`)} AND NOT EXISTS (
          SELECT FROM ${REPORT_HASHES} report JOIN ${PURGED_REPORTS} purged USING (sha256)
          WHERE report.task_id = candidate.id)
        UNION ALL SELECT task_id, true FROM ${REPORT_STANDINGS} report WHERE lacks_held_copy
      ) gap
      WHERE id > ${cursor} AND NOT ${isExcluded(sql`gap.id`)} ORDER BY id LIMIT ${STEP_SIZE}`);
    const skipped = await this.stageAll(page.filter(({ isHeld }) => !isHeld).map(({ id }) => id));
    for (const { id: taskId } of page.filter(({ isHeld }) => isHeld)) {
      if (await this.heldCopies.archive(taskId, (sha256) => this.storedBytes(sha256))) continue;
      skipped.push({ taskId, detail: 'It is held, and the database no longer has all of it.' });
    }
    const nextCursor = page[STEP_SIZE - 1]?.id ?? null;
    return { staged: page.length - skipped.length, skipped, nextCursor };
  }

  private async storedBytes(sha256: string): Promise<Buffer | null> {
    return (await this.artifacts.byHash([sha256])).get(sha256)?.bytes ?? null;
  }

  private async stageAll(ids: string[]): Promise<SkippedView[]> {
    const tasks = ids.length > 0 ? await this.tasks.findMany(ids) : [];
    const skipped: SkippedView[] = [];
    const proven: Proven[] = [];
    for (const taskId of ids) {
      const task = tasks.find(({ id }) => id === taskId);
      const proof = task ? await this.prove(task) : 'The task is no longer in the database.';
      if (typeof proof === 'string') skipped.push({ taskId, detail: proof });
      else proven.push(proof);
    }
    for (const projectId of new Set(proven.map(({ task }) => task.projectId))) {
      const inProject = proven.filter(({ task }) => task.projectId === projectId);
      skipped.push(...(await this.db.transaction((tx) => this.stage(tx, projectId, inProject))));
    }
    return skipped;
  }

  /** Resolves to those that were not staged after all. */
  private async stage(tx: Transaction, projectId: string, proven: Proven[]) {
    await this.access.holdAgainstErasure(tx, projectId);
    const quoted = proven.flatMap(({ report }) => report.documents);
    const erased = new Set(await this.erasures.erased(tx, projectId, quoted));
    const standing = proven.filter(({ report }) => !report.documents.some((it) => erased.has(it)));
    const admitted = await this.staging.stage(tx, standing, 'backfill');
    const because = (detail: string) => (it: Proven) => ({ taskId: it.task.id, detail });
    return [
      ...proven.filter((it) => !standing.includes(it)).map(because('It has just been withdrawn.')),
      ...standing.filter((_, at) => !admitted[at]).map(because('Admission has refused it.')),
    ];
  }

  /** The task, its last event and the stored bytes must all name one report, which still holds. */
  private async prove(task: Task): Promise<Proven | string> {
    const { id: taskId, runId, corpusVersion, artifactSha256 } = task;
    const [last] = await this.tasks.events(taskId, task.version - 1);
    const isProven =
      last?.type === `task.${task.status}` &&
      last.data.artifactSha256 === artifactSha256 &&
      fingerprint(last.data) === last.payloadSha256;
    if (!isProven || runId === null) return 'No terminal event vouches for its report.';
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
