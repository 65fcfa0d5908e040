import { Injectable } from '@nestjs/common';
import { And, Equal, MoreThan, Not } from 'typeorm';
import { type Page, type PageQuery, readPage } from '../../common/api/index.js';
import { Database, sql, type Sql, type Transaction } from '../../common/database/index.js';
import { Problem } from '../../common/problem.js';
import { AuditLog } from '../audit/index.js';
import { Project } from './entities/project.entity.js';
import { INTERNAL_PROJECT, type Principal } from './principal.js';

/** Creates a project that the vault refers to and a restored backup lacks. */
export async function ensureProject(tx: Transaction, projectId: string): Promise<void> {
  await tx.run(sql`INSERT INTO projects (id) VALUES (${projectId}) ON CONFLICT DO NOTHING`);
}

/** Locks the project until `tx` ends, so that a count of its resources cannot change meanwhile. */
export async function lockProject(tx: Transaction, projectId: string): Promise<void> {
  await tx.run(sql`SELECT FROM projects WHERE id = ${projectId} FOR NO KEY UPDATE`);
}

/** An SQL condition that holds if the project exists. */
export function isProject(projectId: Sql): Sql {
  return sql`${projectId} IN (SELECT id FROM projects)`;
}

/** Creates and lists projects, which are the tenants of the service. */
@Injectable()
export class ProjectsService {
  constructor(
    private readonly db: Database,
    private readonly audit: AuditLog,
  ) {}

  create(caller: Principal, projectId: string): Promise<Project> {
    return this.db.transaction(async (tx) => {
      const project = await tx.maybe<Project>(sql`
        INSERT INTO projects (id) VALUES (${projectId})
        ON CONFLICT DO NOTHING RETURNING id AS project_id, created_at`);
      if (!project)
        throw Problem.conflict('PROJECT_EXISTS', 'That project exists. Choose another id.');
      await this.audit.record(tx, {
        projectId: null,
        actor: caller.subject,
        action: 'project.created',
        resource: projectId,
      });
      return project;
    });
  }

  list(query: PageQuery): Promise<Page<Project>> {
    return readPage(
      query,
      ({ projectId }) => projectId,
      (take, after = '') =>
        this.db.orm.find(Project, {
          where: { projectId: And(MoreThan(after), Not(INTERNAL_PROJECT)) },
          order: { projectId: 'ASC' },
          take,
        }),
    );
  }

  async assertExists(projectId: string): Promise<void> {
    if (await this.exists(projectId)) return;
    const detail = 'No project has that id. GET /v1/projects lists them, and POST makes one.';
    throw Problem.notFound('PROJECT_NOT_FOUND', detail);
  }

  exists(projectId: string): Promise<boolean> {
    return this.db.orm.existsBy(Project, {
      projectId: And(Equal(projectId), Not(INTERNAL_PROJECT)),
    });
  }
}
