import { Injectable } from '@nestjs/common';
import type { DeleteResult } from 'typeorm';
import type { Transaction } from '../../common/database/index.js';
import { type AuditedCaller, AuditLog } from './audit-log.js';
import { RevocationLog } from './revocation-log.js';
import type { Revocation, RevocationHandler } from './revocation.js';

/**
 * The deletion of a row that a restored backup must not bring back. Mark a subclass with
 * `@RevocationReplayer()`, so that a restore finds it.
 */
@Injectable()
export abstract class LastingDeletion implements RevocationHandler {
  abstract readonly kind: string;
  protected abstract readonly auditAction: string;

  constructor(
    private readonly audit: AuditLog,
    private readonly revocations: RevocationLog,
  ) {}

  /** Check first that the caller may delete the resource. */
  async delete(tx: Transaction, caller: AuditedCaller, resource: string): Promise<void> {
    const { projectId, subject: actor } = caller;
    await this.deleteRow(tx, resource);
    await this.audit.recordBy(tx, caller, this.auditAction, resource);
    await this.revocations.record(tx, { kind: this.kind, projectId, resource, actor });
  }

  async replay(tx: Transaction, { projectId, resource, actor }: Revocation): Promise<void> {
    const { affected } = await this.deleteRow(tx, resource);
    if (!affected) return;
    await this.audit.record(tx, { projectId, actor, action: this.auditAction, resource });
  }

  protected abstract deleteRow(tx: Transaction, id: string): Promise<DeleteResult>;
}
