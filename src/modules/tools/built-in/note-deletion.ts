import type { DeleteResult } from 'typeorm';
import type { Transaction } from '../../../common/database/index.js';
import { LastingDeletion, RevocationReplayer } from '../../audit/index.js';
import { Note } from '../entities/note.entity.js';

/** Deletes a note, so that a restore does not bring it back. */
@RevocationReplayer()
export class NoteDeletion extends LastingDeletion {
  readonly kind = 'note';
  protected readonly auditAction = 'note.deleted';

  protected deleteRow(tx: Transaction, id: string): Promise<DeleteResult> {
    return tx.orm.delete(Note, { id });
  }
}
