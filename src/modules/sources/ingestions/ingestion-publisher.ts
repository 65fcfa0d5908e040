import { Injectable } from '@nestjs/common';
import { Database, type Transaction, sql } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { CorpusPublisher, NO_VERSION } from '../../corpus/index.js';
import type { Fingerprint, ListingSummary } from '../sync/source-fetcher.js';
import { SyncScheduler } from '../sync/sync-scheduler.js';
import type { PlannedIngestion } from './ingestion-planner.js';
import type { IngestionResult } from './ingestion-rows.js';
import type { IngestionRun } from './ingestion-run.js';
import type { IngestionFault } from './ingestion.js';
import { type FileOutcome, type ParseResults, countsOf, resolveOutcomes } from './outcomes.js';

const KEPT_STATUSES: FileOutcome['status'][] = ['added', 'changed', 'unchanged'];

const NO_DOCUMENTS: IngestionFault = {
  code: 'NO_DOCUMENTS',
  message: 'The source has no document that could be read. Check its address, folder and patterns.',
};

/**
 * Ends an ingestion. The version, each file's outcome, and what the source remembers commit
 * together, so a crash leaves all of them or none.
 */
@Injectable()
export class IngestionPublisher {
  constructor(
    private readonly db: Database,
    private readonly publisher: CorpusPublisher,
    private readonly scheduler: SyncScheduler,
  ) {}

  async publish(
    run: IngestionRun,
    planned: PlannedIngestion,
    results: ParseResults,
  ): Promise<void> {
    const { caller, scope, sourceId, settings, gitCommit } = run.ingestion;
    const { manifest, plan, files } = planned;
    const { baseVersion } = manifest;
    const { put, outcomes } = resolveOutcomes(planned, results, settings);
    const kept = outcomes.filter(({ status }) => KEPT_STATUSES.includes(status));
    if (sourceId !== null && kept.length + plan.retire.length === 0) {
      return this.endUnpublished(run, { status: 'failed', error: NO_DOCUMENTS }, outcomes);
    }
    const previousVersion = baseVersion === NO_VERSION ? null : baseVersion;
    if (settings.dryRun)
      return this.endUnpublished(run, { status: 'succeeded', previousVersion }, outcomes);
    const leavesNothing = put.length + plan.own.length - plan.retire.length === 0;
    const mayEmpty = settings.allowEmpty && previousVersion !== null;
    if (leavesNothing && !mayEmpty) {
      const unretired = outcomes.filter(({ status }) => status !== 'retired');
      return this.endUnpublished(run, { status: 'succeeded', previousVersion }, unretired);
    }

    await run.enterStep('publishing');
    await this.db.transaction(async (tx) => {
      const publication = {
        baseVersion,
        put,
        retire: plan.retire,
        gitCommit,
        folder: settings.folder,
      };
      const corpusVersion = await this.publisher.publishIn(tx, caller, scope, publication);
      const fingerprints = kept.flatMap(({ documentId }): Fingerprint[] => {
        const { path, fingerprint, sha256 = '' } = files.get(documentId) ?? {};
        return path && fingerprint ? [[path, fingerprint, documentId, sha256]] : [];
      });
      await tx.run(sql`
        UPDATE sources SET last_success_at = now(), fingerprints = ${JSON.stringify(fingerprints)},
          state = (SELECT listing->'state' FROM ingestions WHERE id = ${run.ingestion.ingestionId})
        WHERE id = ${sourceId}`);
      await this.end(tx, run, { status: 'succeeded', corpusVersion, previousVersion }, outcomes);
    });
    await faultPoint('ingestion.published', scope);
  }

  /** Ends a sync as needing confirmation. Its outcomes say what it would have done. */
  hold(run: IngestionRun, planned: PlannedIngestion, error: IngestionFault): Promise<void> {
    const { outcomes } = resolveOutcomes(planned, new Map(), run.ingestion.settings);
    return this.endUnpublished(run, { status: 'needs_confirmation', error }, outcomes);
  }

  fail(run: IngestionRun, error: IngestionFault): Promise<void> {
    return this.endUnpublished(run, { status: 'failed', error }, []);
  }

  private endUnpublished(
    run: IngestionRun,
    result: IngestionResult,
    outcomes: FileOutcome[],
  ): Promise<void> {
    return this.db.transaction((tx) => this.end(tx, run, result, outcomes));
  }

  private async end(
    tx: Transaction,
    run: IngestionRun,
    result: IngestionResult,
    outcomes: FileOutcome[],
  ) {
    const { ingestionId, sourceId } = run.ingestion;
    if (sourceId !== null) await this.scheduler.afterSync(tx, sourceId, ingestionId, result);
    const listing = await tx.maybe<Pick<ListingSummary, 'unnamed'>>(
      sql`SELECT (listing->>'unnamed')::integer AS unnamed FROM ingestions WHERE id = ${ingestionId}`,
    );
    const counts = countsOf(outcomes);
    counts.skipped += listing?.unnamed ?? 0;
    await run.end(tx, { ...result, counts });
    const reportable = outcomes.filter(
      (outcome) =>
        outcome.status !== 'unchanged' || outcome.accessChanged || outcome.warnings.length > 0,
    );
    await tx.run(sql`DELETE FROM ingestion_files WHERE ingestion_id = ${ingestionId}`);
    await tx.run(sql`
      INSERT INTO ingestion_files (ingestion_id, document_id, status, code, message, warnings, access_changed)
      SELECT ${ingestionId}, * FROM jsonb_to_recordset(${JSON.stringify(reportable)}) AS outcome
        ("documentId" text, status text, code text, message text, warnings jsonb, "accessChanged" boolean)`);
  }
}
