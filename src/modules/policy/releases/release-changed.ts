import { Injectable } from '@nestjs/common';
import type { Transaction } from '../../../common/database/index.js';
import { AuditLog } from '../../audit/index.js';
import { defineTopic, Outbox } from '../../outbox/index.js';

export interface ReleaseChange {
  releaseId: string;
  change: 'created' | 'activated' | 'canary_set' | 'canary_cleared' | 'withdrawn';
}

export const RELEASE_CHANGED = defineTopic<ReleaseChange>('release.changed');

/** Writes each change of a release to the audit log and the outbox. */
@Injectable()
export class ReleaseAnnouncer {
  constructor(
    private readonly audit: AuditLog,
    private readonly outbox: Outbox,
  ) {}

  async announce(
    tx: Transaction,
    actor: string,
    event: ReleaseChange,
    details = {},
  ): Promise<void> {
    const action = `release.${event.change}`;
    await this.audit.record(tx, {
      projectId: null,
      actor,
      action,
      resource: event.releaseId,
      details,
    });
    await this.outbox.send(tx, RELEASE_CHANGED, event);
  }
}
