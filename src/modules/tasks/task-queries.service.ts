import { Injectable } from '@nestjs/common';
import { type Page, readPage } from '../../common/api/index.js';
import { Database } from '../../common/database/index.js';
import { Problem } from '../../common/problem.js';
import { hasRole, hasScopes, type Principal } from '../auth/index.js';
import type { TaskQuery } from './api/task.inputs.js';
import { Task } from './entities/task.entity.js';
import { searchPatterns } from './search-patterns.js';
import { TaskRows } from './task-rows.js';

/** An asker sees its own tasks within its key's scopes, and an admin those of its project. */
export function visibleTo(caller: Principal, task: Task | undefined): Task {
  const inReach =
    task?.projectId === caller.projectId && hasScopes(caller, task.request.corpusScope);
  if (inReach && (task.subject === caller.subject || hasRole(caller, 'admin'))) return task;
  throw Problem.notFound(
    'TASK_NOT_FOUND',
    'No such task. Check the id, and use the key that made it.',
  );
}

@Injectable()
export class TaskQueries {
  constructor(
    private readonly db: Database,
    private readonly rows: TaskRows,
  ) {}

  async get(caller: Principal, taskId: string): Promise<Task> {
    return visibleTo(caller, await this.rows.find(taskId));
  }

  /** Newest first. */
  list(caller: Principal, filter: TaskQuery): Promise<Page<Task>> {
    const { status, search, format, scope, subject, supersedes, createdAfter, createdBefore } =
      filter;
    const query = this.db.orm
      .createQueryBuilder(Task, 'task')
      .where({ projectId: caller.projectId, purpose: 'live' });
    if (!hasRole(caller, 'admin')) query.andWhere({ subject: caller.subject });
    if (caller.scopes) {
      query.andWhere("task.request->'corpusScope' <@ :scopes", {
        scopes: JSON.stringify(caller.scopes),
      });
    }
    if (subject) query.andWhere({ subject });
    if (status) query.andWhere({ status });
    if (search) {
      query.andWhere("task.request->>'question' ~ ALL(:patterns)", {
        patterns: searchPatterns(search),
      });
    }
    // A statement that could not be decided is no unanswered question.
    const wanted = format ?? (status === 'no_answer' ? 'grounded-report-v1' : null);
    if (wanted) query.andWhere("task.request->'output'->>'format' = :wanted", { wanted });
    if (scope) query.andWhere('task.corpora @> :corpora', { corpora: JSON.stringify([{ scope }]) });
    if (supersedes) query.andWhere("task.request->>'supersedes' = :supersedes", { supersedes });
    if (createdAfter) query.andWhere('task.createdAt >= :createdAfter', { createdAfter });
    if (createdBefore) query.andWhere('task.createdAt < :createdBefore', { createdBefore });
    return readPage(
      filter,
      ({ id }) => id,
      (take, before) => {
        if (before) query.andWhere('task.id < :before', { before });
        return query.orderBy('task.id', 'DESC').limit(take).getMany();
      },
      /^task-/,
    );
  }
}
