import { DiscoveryService } from '@nestjs/core';
import { Database, sql } from '../../../common/database/index.js';
import { AuditLog, SYSTEM_ACTOR } from '../../audit/index.js';
import { type Consumer, type Message, Outbox, OutboxConsumer } from '../../outbox/index.js';
import { isDocument } from '../conditions.js';
import { StoredDocuments } from '../documents/stored-documents.js';
import { BeforePurge, PurgeHold } from '../extension-points.js';
import { DOCUMENT_ERASED, type DocumentErased } from '../topics.js';
import { auditResource } from './tombstones.js';

/** Deletes the text, titles and headings of erased versions. Their ids and hashes stay. */
@OutboxConsumer()
export class PurgeConsumer implements Consumer<DocumentErased> {
  readonly topic = DOCUMENT_ERASED;

  constructor(
    private readonly db: Database,
    private readonly discovery: DiscoveryService,
    private readonly documents: StoredDocuments,
    private readonly audit: AuditLog,
    private readonly outbox: Outbox,
  ) {}

  async consume({ payload }: Message<DocumentErased>): Promise<void> {
    await this.attempt(payload);
  }

  /**
   * Purges an erasure. False if a hold forbids that or it is already done. With `remind`, the
   * erasure is published again, since the hold stopped the purges of other modules too.
   */
  async attempt(erasure: DocumentErased, { remind = false } = {}): Promise<boolean> {
    this.documents.evict(erasure);
    // Check the hold first: this runs every minute, and the search for copies may read a whole
    // scope.
    if (remind && (await this.isHeld(erasure))) return false;
    for (const reader of BeforePurge.find(this.discovery)) await reader.beforePurge(erasure);
    if (await this.isHeld(erasure)) return false;
    return this.db.transaction(async (tx) => {
      const due = await tx.run(sql`
        UPDATE tombstones SET purged_at = now()
        WHERE ${isDocument(erasure)} AND erasures = ${erasure.erasures} AND purged_at IS NULL`);
      if (due === 0) return false;
      await tx.run(sql`
        DELETE FROM document_versions
        WHERE ${isDocument(erasure)} AND generation < ${erasure.erasures}`);
      const action = 'document.purged';
      await this.audit.record(tx, { ...auditResource(erasure), actor: SYSTEM_ACTOR, action });
      if (remind) await this.outbox.send(tx, DOCUMENT_ERASED, erasure);
      return true;
    });
  }

  private async isHeld(erasure: DocumentErased): Promise<boolean> {
    for (const holder of PurgeHold.find(this.discovery)) {
      const holds = await holder.heldIn(this.db, erasure.projectId);
      if (holds(erasure)) return true;
    }
    return false;
  }
}
