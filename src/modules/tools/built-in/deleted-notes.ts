import type { Transaction } from '../../../common/database/index.js';
import {
  AuditLog,
  type RevocationHandler,
  type Revocation,
  RevocationReplayer,
} from '../../audit/index.js';
import { Note } from '../entities/note.entity.js';

/** Repeats the deletion of a note after a backup has restored it. */
@RevocationReplayer()
export class DeletedNotes implements RevocationHandler {
  readonly kind = 'note';

  constructor(private readonly audit: AuditLog) {}

  async replay(tx: Transaction, { projectId, resource, actor }: Revocation): Promise<void> {
    const { affected } = await tx.orm.delete(Note, { id: resource });
    const action = 'note.deleted';
    if (affected) await this.audit.record(tx, { projectId, actor, action, resource });
  }
}
