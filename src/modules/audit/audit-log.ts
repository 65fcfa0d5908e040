import { Injectable } from '@nestjs/common';
import { Database, sql, type Transaction } from '../../common/database/index.js';
import { newId } from '../../common/ids.js';
import { AuditEntry } from './entities/audit-entry.entity.js';

export const SYSTEM_ACTOR = 'system';

export type AuditRecord = Pick<AuditEntry, 'projectId' | 'actor' | 'action' | 'resource'> & {
  details?: object;
};

/** The part of a principal that an entry names. */
export interface AuditedCaller {
  projectId: string;
  subject: string;
}

export interface AuditFilter {
  projectId: string;
  /** Whether to include the entries that belong to no project. */
  instanceWide: boolean;
  action?: string | null;
  resource?: string | null;
}

/** The append-only record of who did what. An entry commits with the change that it describes. */
@Injectable()
export class AuditLog {
  constructor(private readonly db: Database) {}

  async record(tx: Transaction, entry: AuditRecord): Promise<void> {
    const { projectId, actor, action, resource, details = {} } = entry;
    await tx.run(sql`
      INSERT INTO audit_log (id, project_id, actor, action, resource, details)
      VALUES (${newId('audit')}, ${projectId}, ${actor}, ${action}, ${resource}, ${JSON.stringify(details)})`);
  }

  /** Records what a caller did in its own project. */
  recordBy(
    tx: Transaction,
    { projectId, subject: actor }: AuditedCaller,
    action: string,
    resource: string,
    details?: object,
  ): Promise<void> {
    return this.record(tx, { projectId, actor, action, resource, details });
  }

  /** Newest first. */
  list(filter: AuditFilter, take: number, before: string | undefined): Promise<AuditEntry[]> {
    const { projectId, instanceWide, action, resource } = filter;
    const query = this.db.orm
      .createQueryBuilder(AuditEntry, 'entry')
      .where('(entry.projectId = :projectId OR (:instanceWide AND entry.projectId IS NULL))', {
        projectId,
        instanceWide,
      });
    if (action) query.andWhere({ action });
    if (resource) query.andWhere({ resource });
    if (before) query.andWhere('entry.id < :before', { before });
    return query.orderBy('entry.id', 'DESC').limit(take).getMany();
  }
}
