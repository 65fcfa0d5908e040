import { Injectable } from '@nestjs/common';
import {
  Database,
  type Queryable,
  type Transaction,
  empty,
  sql,
} from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { type Principal, assertScope } from '../../auth/index.js';
import { isSourceFolder } from '../../corpus/index.js';
import { Outbox } from '../../outbox/index.js';
import type { CreateIngestionInput, IngestionFileInput } from '../api/ingestion.inputs.js';
import type { IngestionStartView, IngestionView } from '../api/ingestion.views.js';
import { RUN_INGESTION } from '../topics.js';
import { IngestionCatalog, ingestionNotFound, visibleTo } from './ingestion-catalog.js';
import { IngestionPlanner } from './ingestion-planner.js';
import { INGESTION_COLUMNS, insertIngestion } from './ingestion-rows.js';
import { type FileNote, type Ingestion, idOf } from './ingestion.js';
import { type IncomingFile, noteFiles, stageFiles } from './staged-files.js';

/**
 * Opens a bulk upload, stages its files and queues it. A worker then finishes it without the
 * caller.
 */
@Injectable()
export class IngestionsService {
  constructor(
    private readonly db: Database,
    private readonly catalog: IngestionCatalog,
    private readonly planner: IngestionPlanner,
    private readonly outbox: Outbox,
  ) {}

  create(
    caller: Principal,
    { scope, gitCommit, ...settings }: CreateIngestionInput,
  ): Promise<IngestionView> {
    assertScope(caller, scope);
    const { folder, acl } = settings;
    if (folder && acl) throw Problem.invalid("Give a folder's list as folder.acl.");
    if (folder && [folder.name, ...(folder.formerNames ?? [])].some(isSourceFolder)) {
      throw Problem.invalid("That folder is a source's. Give another name.");
    }
    return this.db.transaction(async (tx) => {
      const opened = { scope, caller, settings, gitCommit };
      const { ingestionId } = await insertIngestion(tx, {
        ...opened,
        trigger: 'upload',
        status: 'open',
      });
      return this.catalog.view(caller, ingestionId, tx);
    });
  }

  /** A file that is given again replaces itself, so any request may be repeated. */
  addFiles(
    caller: Principal,
    ingestionId: string,
    files: (IngestionFileInput & { bytes?: Buffer })[],
  ) {
    const incoming: IncomingFile[] = [];
    const failed: FileNote[] = [];
    for (const { documentId, sha256, isUtf8, address, content, error, ...raw } of files) {
      const bytes = typeof content === 'string' ? Buffer.from(content, 'base64') : raw.bytes;
      if (error) failed.push({ documentId, code: error.code, message: error.message });
      else if (bytes || sha256)
        incoming.push({
          documentId,
          sha256: sha256 ?? '',
          isUtf8: isUtf8 ?? false,
          address: address ?? undefined,
          bytes,
        });
      else throw Problem.invalid(`Give ${documentId} a content, a sha256 or an error.`);
    }
    return this.db.transaction(async (tx) => {
      const ingestion = await ownUpload(tx, caller, ingestionId, sql`FOR NO KEY UPDATE`);
      if (ingestion.status !== 'open') {
        const detail = 'This ingestion has been started, and takes no more files. Create another.';
        throw Problem.conflict('INGESTION_STARTED', detail);
      }
      await noteFiles(tx, ingestionId, 'failed', failed);
      await stageFiles(tx, ingestion, incoming);
      return this.catalog.view(caller, ingestionId, tx);
    });
  }

  /**
   * Queues an upload, unless the content of a new or changed file is missing. Starting again
   * changes nothing.
   */
  async start(caller: Principal, ingestionId: string): Promise<IngestionStartView> {
    const ingestion = await ownUpload(this.db, caller, ingestionId);
    const isOpen = ingestion.status === 'open';
    const missing = isOpen ? (await this.planner.plan(ingestion)).missing.map(idOf) : [];
    if (isOpen && missing.length === 0)
      await this.db.transaction((tx) => this.queue(tx, ingestionId));
    return { ingestion: await this.catalog.view(caller, ingestionId), missing };
  }

  private async queue(tx: Transaction, ingestionId: string): Promise<void> {
    const queued = await tx.run(
      sql`UPDATE ingestions SET status = 'queued' WHERE id = ${ingestionId} AND status = 'open'`,
    );
    if (queued > 0) await this.outbox.send(tx, RUN_INGESTION, { ingestionId });
  }
}

/**
 * Finds an upload that the caller may fill. It runs with its creator's access, so the caller must
 * have as much.
 */
async function ownUpload(db: Queryable, caller: Principal, ingestionId: string, lock = empty) {
  const ingestion = await db.maybe<Ingestion>(sql`
    SELECT ${INGESTION_COLUMNS} FROM ingestions
    WHERE id = ${ingestionId} AND trigger = 'upload' AND ${visibleTo(caller)}
      AND (${caller.roles.includes('admin')} OR (NOT caller->'roles' ? 'admin'
        AND caller->'groups' <@ ${JSON.stringify(caller.groups)}::jsonb)) ${lock}`);
  if (ingestion) return ingestion;
  throw ingestionNotFound();
}
