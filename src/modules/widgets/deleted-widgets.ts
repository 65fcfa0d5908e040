import type { Transaction } from '../../common/database/index.js';
import {
  AuditLog,
  type RevocationHandler,
  type Revocation,
  RevocationReplayer,
} from '../audit/index.js';
import { Widget } from './entities/widget.entity.js';

/** Deletes again a widget with which a restored backup would make documents public. */
@RevocationReplayer()
export class DeletedWidgets implements RevocationHandler {
  readonly kind = 'widget';

  constructor(private readonly audit: AuditLog) {}

  async replay(tx: Transaction, { projectId, resource, actor }: Revocation): Promise<void> {
    const { affected } = await tx.orm.delete(Widget, { widgetId: resource });
    if (!affected) return;
    await this.audit.record(tx, { projectId, actor, action: 'widget.deleted', resource });
  }
}
