import type { Transaction } from '../../common/database/index.js';
import {
  AuditLog,
  type RevocationHandler,
  type Revocation,
  RevocationReplayer,
} from '../audit/index.js';
import { Widget } from './entities/widget.entity.js';

/**
 * Replays a deletion that a restored backup has missed, so that the widget's documents do not
 * become public again.
 */
@RevocationReplayer()
export class WidgetDeletionReplayer implements RevocationHandler {
  readonly kind = 'widget';

  constructor(private readonly audit: AuditLog) {}

  async replay(tx: Transaction, { projectId, resource, actor }: Revocation): Promise<void> {
    const { affected } = await tx.orm.delete(Widget, { widgetId: resource });
    if (!affected) return;
    await this.audit.record(tx, { projectId, actor, action: 'widget.deleted', resource });
  }
}
