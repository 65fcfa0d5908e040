import { Injectable } from '@nestjs/common';
import { type Page, readPage } from '../../common/api/index.js';
import { AuditLog } from '../audit/index.js';
import type { AuditQuery } from './api/audit.inputs.js';
import type { AuditEntryView } from './api/audit.views.js';
import { hasRole, type Principal } from './principal.js';

/** The audit log as one caller may read it. The log itself sits below authentication. */
@Injectable()
export class AuditTrail {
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
