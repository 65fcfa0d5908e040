import type { DeleteResult } from 'typeorm';
import type { Transaction } from '../../common/database/index.js';
import { LastingDeletion, RevocationReplayer } from '../audit/index.js';
import { Webhook } from './entities/webhook.entity.js';

/** Deletes a webhook, so that it gets no more events even after a restore. */
@RevocationReplayer()
export class WebhookDeletion extends LastingDeletion {
  readonly kind = 'webhook';
  protected readonly auditAction = 'webhook.deleted';

  protected deleteRow(tx: Transaction, webhookId: string): Promise<DeleteResult> {
    return tx.orm.delete(Webhook, { webhookId });
  }
}
