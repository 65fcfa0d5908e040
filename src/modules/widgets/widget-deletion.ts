import type { DeleteResult } from 'typeorm';
import type { Transaction } from '../../common/database/index.js';
import { LastingDeletion, RevocationReplayer } from '../audit/index.js';
import { Widget } from './entities/widget.entity.js';

/** Deletes a widget, so that a restore does not make its documents public again. */
@RevocationReplayer()
export class WidgetDeletion extends LastingDeletion {
  readonly kind = 'widget';
  protected readonly auditAction = 'widget.deleted';

  protected deleteRow(tx: Transaction, widgetId: string): Promise<DeleteResult> {
    return tx.orm.delete(Widget, { widgetId });
  }
}
