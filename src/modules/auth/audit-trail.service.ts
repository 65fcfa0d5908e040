import { Injectable } from '@nestjs/common';
import { type Page, readPage } from '../../common/api/index.js';
import { AuditLog } from '../audit/index.js';
import type { AuditQuery } from './api/audit.inputs.js';
import type { AuditEntryView } from './api/audit.views.js';
import { hasRole, type Principal } from './principal.js';

/**
 * Lists the audit entries that a caller may read. It is here because `audit` cannot import `auth`.
 */
@Injectable()
export class AuditTrailService {
  constructor(private readonly audit: AuditLog) {}

  list(caller: Principal, query: AuditQuery): Promise<Page<AuditEntryView>> {
    const filter = {
      ...query,
      projectId: caller.projectId,
      instanceWide: hasRole(caller, 'operator'),
    };
    return readPage(
      query,
      ({ entryId }) => entryId,
      async (take, before) =>
        (await this.audit.list(filter, take, before)).map(({ id, ...entry }) => ({
          entryId: id,
          ...entry,
        })),
    );
  }
}
