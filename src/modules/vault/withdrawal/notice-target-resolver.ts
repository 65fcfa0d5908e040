import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { type Principal, ProjectsService } from '../../auth/index.js';
import { documentNotFound, scopeNotFound, scopeWasStored, wasStored } from '../../corpus/index.js';
import { Receipt } from '../entities/receipt.entity.js';
import type { Target } from '../format/notices.js';
import { UnreceiptedReports } from './unreceipted-reports.js';

type Requested = Partial<Target> & { projectId?: string | null };

/**
 * Checks that the target of a hold or tombstone exists. A mistyped one would appear to succeed and
 * cover nothing.
 */
@Injectable()
export class NoticeTargetResolver {
  constructor(
    private readonly db: Database,
    private readonly projects: ProjectsService,
    private readonly unreceipted: UnreceiptedReports,
  ) {}

  async resolve(caller: Principal, requested: Requested): Promise<Target & { projectId: string }> {
    const { taskId = null, scope = null } = requested;
    // The corpus keeps ids in NFC.
    const documentId = requested.documentId?.normalize() ?? null;
    if (taskId !== null && (scope ?? documentId) !== null) {
      throw Problem.invalid('Name a task, or a scope and perhaps a document, but not both.');
    }
    if (documentId !== null && scope === null)
      throw Problem.invalid('Give the scope of the document.');
    const receipt = taskId === null ? null : await this.db.orm.findOneBy(Receipt, { taskId });
    const projectId = requested.projectId ?? receipt?.projectId ?? caller.projectId;
    const target = { projectId, taskId, scope, documentId };
    if (taskId === null) await this.assertTargetExists(projectId, target);
    const isAdmitted = receipt?.projectId === projectId && receipt.status !== 'refused';
    if (taskId !== null && !isAdmitted && !(await this.unreceipted.anyUnder(projectId, target))) {
      throw Problem.notFound(
        'REPORT_NOT_ARCHIVED',
        `The vault has no report of that task in the project "${projectId}". See \`footnote vault inventory\`.`,
      );
    }
    return target;
  }

  /** The vault is asked last, so that a hold on what the database knows works in an outage. */
  private async assertTargetExists(projectId: string, target: Target): Promise<void> {
    if (await this.isInDatabase(projectId, target)) return;
    if (await this.unreceipted.anyUnder(projectId, target)) return;
    const { scope, documentId } = target;
    if (scope === null) return this.projects.assertExists(projectId);
    throw documentId === null ? scopeNotFound(scope) : documentNotFound(scope, documentId);
  }

  private async isInDatabase(projectId: string, { scope, documentId }: Target): Promise<boolean> {
    if (scope === null) return this.projects.exists(projectId);
    if (documentId !== null) return wasStored(this.db, { projectId, scope, documentId });
    return scopeWasStored(this.db, { projectId, scope });
  }
}
