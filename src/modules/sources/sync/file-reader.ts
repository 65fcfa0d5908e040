import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { inBatches } from '../../../common/in-batches.js';
import { Problem } from '../../../common/problem.js';
import { Uploads, isPageUrl, readOriginals } from '../../corpus/index.js';
import { MEBIBYTE } from '../../parsing/index.js';
import type { IngestionRun } from '../ingestions/ingestion-run.js';
import { idOf, note } from '../ingestions/ingestion.js';
import { readStaged } from '../ingestions/staged-files.js';
import { type PlannedIngestion, readingOf } from './ingestion-planner.js';
import type { Reading } from './outcomes.js';
import type { Upload } from './sync-plan.js';

/** What is held in memory at once, and what a crash may cost. A larger file is a batch by itself. */
const BATCH = { items: 100, size: 2 * MEBIBYTE };
/** One is written while the other is parsed. */
const BATCHES_AT_ONCE = 2;

/** Parses an ingestion's new and changed files. What it has read is recorded, and is not read again. */
@Injectable()
export class FileReader {
  constructor(
    private readonly db: Database,
    private readonly uploads: Uploads,
  ) {}

  /** Resolves to what came of each of the plan's uploads. */
  async read(run: IngestionRun, { plan, rows, unread }: PlannedIngestion) {
    const readings = new Map<string, Reading>();
    for (const file of plan.upload) {
      const row = rows.get(file.documentId);
      if (row?.readAs === readingOf(file)) readings.set(file.documentId, row);
    }
    run.report(readings.size, plan.upload.length);
    await run.enter('parsing');
    const batches = inBatches(unread, ({ size }) => size, BATCH);
    const work = async () => {
      for (let batch = batches.shift(); batch; batch = batches.shift()) {
        const read = await this.readBatch(run, batch).catch((error: unknown) => {
          batches.length = 0;
          throw error;
        });
        for (const reading of read) readings.set(reading.documentId, reading);
        run.report(readings.size, plan.upload.length);
      }
    };
    const ends = await Promise.allSettled(Array.from({ length: BATCHES_AT_ONCE }, work));
    for (const end of ends) if (end.status === 'rejected') throw end.reason;
    return readings;
  }

  private async readBatch(run: IngestionRun, batch: Upload[]): Promise<Reading[]> {
    run.signal.throwIfAborted();
    const { ingestionId, caller, scope } = run.ingestion;
    const linked = batch.filter(({ url }) => url === '' || isPageUrl(url));
    const stored = await this.uploads.store(caller, scope, await this.withBytes(run, linked));
    const outcomes = new Map(stored.map((outcome) => [outcome.documentId, outcome]));
    const readings = batch.map((file) => {
      const { documentId } = file;
      const { documentVersion, warnings, error } = outcomes.get(documentId) ?? badLink(documentId);
      const fault = error && { code: error.code, message: error.message };
      return { documentId, documentVersion, warnings, error: fault, readAs: readingOf(file) };
    });
    await faultPoint('ingestion.parsed', scope);
    await run.write(async (tx) => {
      await run.update(tx, sql`attempts = 1`);
      await tx.run(sql`
        UPDATE ingestion_files f SET sealed_content = NULL, read_as = r."readAs",
          document_version = r."documentVersion", warnings = r.warnings,
          code = r.error->>'code', message = r.error->>'message'
        FROM jsonb_to_recordset(${JSON.stringify(readings)})
          AS r ("documentId" text, "readAs" text, "documentVersion" text, warnings jsonb, error jsonb)
        WHERE f.ingestion_id = ${ingestionId} AND f.document_id = r."documentId"
          AND f.document_id = ANY(${batch.map(idOf)})`);
    });
    return readings;
  }

  private async withBytes({ ingestion }: IngestionRun, files: Upload[]) {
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
  return { documentVersion: null, warnings: [], error: note(documentId, 'INVALID_LINK', reason) };
}
