import { Injectable } from '@nestjs/common';
import { type Transaction, sql } from '../../../common/database/index.js';
import type { Principal } from '../../auth/index.js';
import { Outbox } from '../../outbox/index.js';
import type { SyncSourceInput } from '../api/source.inputs.js';
import { endIngestions, insertIngestion, systemCaller } from '../ingestions/ingestion-rows.js';
import { type IngestionSettings, type Trigger, idOf } from '../ingestions/ingestion.js';
import { type Source, folderOf } from '../source-rows.js';
import { RUN_INGESTION } from '../topics.js';

/** What a curator has decided for one sync. */
type Decisions = SyncSourceInput & { by: Principal };

/** A source has at most one sync running, and one waiting behind it. Each `tx` holds the source's lock. */
@Injectable()
export class SyncQueue {
  constructor(private readonly outbox: Outbox) {}

  /** Queues a sync and resolves to its id. If one is already waiting, that one is reused. */
  async add(
    tx: Transaction,
    source: Source,
    trigger: Trigger,
    decisions?: Decisions,
  ): Promise<string> {
    const { sourceId, projectId, scope, labels } = source;
    const name = folderOf(sourceId);
    const settings: IngestionSettings = {
      folder: { name, deleted: decisions?.deleted },
      labels,
      allowEmpty: true,
      takeOver: decisions?.takeOver,
      renamed: decisions?.renamed,
      confirmed: decisions?.confirmRetirement ? await unconfirmed(tx, sourceId) : [],
    };
    // Taking over reaches beyond the source's own documents, and only as far as the curator may.
    const caller = decisions?.takeOver ? decisions.by : systemCaller(projectId, name);
    const waiting = await tx.maybe<{ id: string }>(sql`
      UPDATE ingestions SET settings = coalesce(${decisions ? settings : null}, settings),
        caller = coalesce(${decisions ? caller : null}, caller)
      WHERE source_id = ${sourceId} AND status = 'queued' RETURNING id`);
    if (waiting) return waiting.id;
    const sync = { scope, sourceId, trigger, caller, settings };
    const { ingestionId } = await insertIngestion(tx, { ...sync, status: 'queued' });
    await this.outbox.send(tx, RUN_INGESTION, { ingestionId });
    return ingestionId;
  }

  async cancel(tx: Transaction, sourceId: string): Promise<void> {
    await endIngestions(tx, sql`source_id = ${sourceId}`, { status: 'cancelled' });
  }
}

/**
 * The retirements that the last held sync listed. A confirmation covers only these, and no later
 * ones.
 */
async function unconfirmed(tx: Transaction, sourceId: string): Promise<string[]> {
  const files = await tx.rows<{ documentId: string }>(sql`
    SELECT document_id FROM ingestion_files WHERE status = 'retired' AND ingestion_id = (
      SELECT id FROM (
        SELECT id, status FROM ingestions
        WHERE source_id = ${sourceId} AND status IN ('needs_confirmation', 'succeeded')
        ORDER BY id DESC LIMIT 1
      ) last WHERE status = 'needs_confirmation')`);
  return files.map(idOf);
}
