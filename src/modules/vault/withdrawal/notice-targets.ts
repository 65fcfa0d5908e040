import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { type Principal, Projects } from '../../auth/index.js';
import { Receipt } from '../entities/receipt.entity.js';
import { batchesOf } from '../format/catalogue.js';
import type { Target } from '../format/notices.js';
import { VaultConnection } from '../vault-connection.js';

type Requested = Partial<Target> & { projectId?: string | null };

/** A notice that named nothing, through a typing error, would give false comfort. */
@Injectable()
export class NoticeTargets {
  constructor(
    private readonly db: Database,
    private readonly projects: Projects,
    private readonly connection: VaultConnection,
  ) {}

  async resolve(caller: Principal, requested: Requested): Promise<Target & { projectId: string }> {
    const { taskId = null, scope = null, documentId = null } = requested;
    if (taskId !== null && (scope ?? documentId) !== null) {
      throw Problem.invalid('Name a task, or a scope and perhaps a document, but not both.');
    }
    if (documentId !== null && scope === null)
      throw Problem.invalid('Give the scope of the document.');
    const receipt = taskId === null ? null : await this.db.orm.findOneBy(Receipt, { taskId });
    const projectId = requested.projectId ?? receipt?.projectId ?? caller.projectId;
    if (taskId === null && !(await this.projects.exists(projectId))) {
      throw Problem.notFound(
        'PROJECT_NOT_FOUND',
        'No project has that id. GET /v1/projects lists them.',
      );
    }
    const isAdmitted = receipt?.projectId === projectId && receipt.state !== 'refused';
    if (taskId !== null && !isAdmitted && !(await this.isInVault(projectId, taskId))) {
      throw Problem.notFound(
        'REPORT_NOT_ARCHIVED',
        `The vault has no report of that task in the project "${projectId}". See \`footnote vault inventory\`.`,
      );
    }
    return { projectId, taskId, scope, documentId };
  }

  /** A report from before the database was lost has no receipt. */
  private async isInVault(projectId: string, taskId: string): Promise<boolean> {
    const project = await (await this.connection.confirmed()).findProject(projectId);
    if (!project) return false;
    for await (const { manifests } of batchesOf(project)) {
      if (manifests.some(({ resource }) => resource.id === taskId)) return true;
    }
    return false;
  }
}
