import type { Transaction } from '../../common/database/index.js';
import {
  AuditLog,
  type RevocationHandler,
  type Revocation,
  RevocationReplayer,
} from '../audit/index.js';
import { Webhook } from './entities/webhook.entity.js';

/**
 * Replays a deletion that a restored backup has missed, so that the webhook gets no more events.
 */
@RevocationReplayer()
export class WebhookDeletionReplayer implements RevocationHandler {
  readonly kind = 'webhook';

  constructor(private readonly audit: AuditLog) {}

  async replay(tx: Transaction, { projectId, resource, actor }: Revocation): Promise<void> {
    const { affected } = await tx.orm.delete(Webhook, { webhookId: resource });
    const action = 'webhook.deleted';
    if (affected) await this.audit.record(tx, { projectId, actor, action, resource });
  }
}
