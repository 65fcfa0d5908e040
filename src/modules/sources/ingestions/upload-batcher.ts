import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { inBatches } from '../../../common/in-batches.js';
import { Problem } from '../../../common/problem.js';
import { UploadsService, isPageUrl, readOriginals } from '../../corpus/index.js';
import { MEBIBYTE } from '../../parsing/index.js';
import type { IngestionRun } from './ingestion-run.js';
import { idOf, fileNote } from './ingestion.js';
import { readStaged } from './staged-files.js';
import { type PlannedIngestion, parseKeyOf } from './ingestion-planner.js';
import type { ParseResult } from './outcomes.js';
import type { PlannedUpload } from './sync-plan.js';

/**
 * Bounds the memory in use, and the work that a crash loses. A larger file is a batch by itself.
 */
const BATCH = { items: 100, size: 2 * MEBIBYTE };
/** One batch is written while the other is parsed. */
const BATCH_CONCURRENCY = 2;

/**
 * Passes an ingestion's new and changed files to `UploadsService` in batches, to be parsed and
 * stored. Each result is recorded, so a retry does not parse the file again.
 */
@Injectable()
export class UploadBatcher {
  constructor(
    private readonly db: Database,
    private readonly uploads: UploadsService,
  ) {}

  /** Resolves to the result for each of the plan's uploads. */
  async storeAll(run: IngestionRun, { plan, rows, unread }: PlannedIngestion) {
    const results = new Map<string, ParseResult>();
    for (const file of plan.upload) {
      const row = rows.get(file.documentId);
      if (row?.readAs === parseKeyOf(file)) results.set(file.documentId, row);
    }
    run.reportProgress(results.size, plan.upload.length);
    await run.enterStep('parsing');
    const batches = inBatches(unread, ({ size }) => size, BATCH);
    const work = async () => {
      for (let batch = batches.shift(); batch; batch = batches.shift()) {
        const read = await this.storeBatch(run, batch).catch((error: unknown) => {
          batches.length = 0;
          throw error;
        });
        for (const result of read) results.set(result.documentId, result);
        run.reportProgress(results.size, plan.upload.length);
      }
    };
    const workers = await Promise.allSettled(Array.from({ length: BATCH_CONCURRENCY }, work));
    for (const worker of workers) if (worker.status === 'rejected') throw worker.reason;
    return results;
  }

  private async storeBatch(run: IngestionRun, batch: PlannedUpload[]): Promise<ParseResult[]> {
    run.signal.throwIfAborted();
    const { ingestionId, caller, scope } = run.ingestion;
    const linked = batch.filter(({ url }) => url === '' || isPageUrl(url));
    const stored = await this.uploads.store(caller, scope, await this.withBytes(run, linked));
    const outcomes = new Map(stored.map((outcome) => [outcome.documentId, outcome]));
    const results = batch.map((file) => {
      const { documentId } = file;
      const { documentVersion, warnings, error } = outcomes.get(documentId) ?? badLink(documentId);
      const fault = error && { code: error.code, message: error.message };
      return { documentId, documentVersion, warnings, error: fault, readAs: parseKeyOf(file) };
    });
    await faultPoint('ingestion.parsed', scope);
    await run.write(async (tx) => {
      // Progress resets the crash count.
      await run.update(tx, sql`attempts = 1`);
      await tx.run(sql`
        UPDATE ingestion_files f SET sealed_content = NULL, read_as = r."readAs",
          document_version = r."documentVersion", warnings = r.warnings,
          code = r.error->>'code', message = r.error->>'message'
        FROM jsonb_to_recordset(${JSON.stringify(results)})
          AS r ("documentId" text, "readAs" text, "documentVersion" text, warnings jsonb, error jsonb)
        WHERE f.ingestion_id = ${ingestionId} AND f.document_id = r."documentId"
          AND f.document_id = ANY(${batch.map(idOf)})`);
    });
    return results;
  }

  private async withBytes({ ingestion }: IngestionRun, files: PlannedUpload[]) {
    const staged = await readStaged(this.db, ingestion, files.map(idOf));
    const others = files.filter(({ documentId }) => !staged.has(documentId));
    const originals = others.length > 0 ? await readOriginals(this.db, ingestion, others) : [];
    const kept = new Map(originals.map((original) => [original.documentId, original]));
    return files.map(({ documentId, url, labels, encoding, mediaType }) => {
      const original = kept.get(documentId);
      const bytes = staged.get(documentId) ?? original?.bytes;
      if (!bytes)
        throw Problem.conflict('CORPUS_VERSION_CONFLICT', 'A file was erased while it was read.');
      const declared = mediaType ?? original?.mediaType ?? undefined;
      return { documentId, bytes, url: url || null, labels, encoding, mediaType: declared };
    });
  }
}

function badLink(documentId: string) {
  const reason = 'would get a link that is no http or https URL. Check the base URL.';
  return {
    documentVersion: null,
    warnings: [],
    error: fileNote(documentId, 'INVALID_LINK', reason),
  };
}
