import { Injectable } from '@nestjs/common';
import { type Page, readPage } from '../../../common/api/index.js';
import { Database, sql } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { readHistories } from '../../tasks/index.js';
import type { BadTaskView, ClassificationView } from '../api/classification.views.js';
import type { BadTaskQuery } from '../api/slo.inputs.js';
import { windowAt } from '../budget/budget-window.js';
import { databaseTime } from '../progress.js';
import { SloRulesService } from '../rules/slo-rules.service.js';
import { classify, type Sli } from './classify.js';

const PAGE_KEY = /^(\d{1,14})\.(task-\w+)$/;

/** Explains a budget: it lists the tasks that spent it, and shows how each was classified. */
@Injectable()
export class ClassificationsService {
  constructor(
    private readonly db: Database,
    private readonly rules: SloRulesService,
  ) {}

  /** The bad tasks of one window, the latest first. */
  async badTasks(query: BadTaskQuery): Promise<Page<BadTaskView>> {
    const { start, end } = windowAt(
      await this.rules.history(),
      await databaseTime(this.db),
      query.at,
    );
    return readPage(
      query,
      ({ decidedAt, taskId }) => `${decidedAt.getTime()}.${taskId}`,
      (take, before) => {
        const [, time = end, taskId = ''] = PAGE_KEY.exec(before ?? '') ?? [];
        return this.db.rows<BadTaskView>(sql`
          SELECT task_id, sli, project_id, release_id, rule_version, reason, event_version, decided_at
          FROM bad_tasks
          WHERE sli = ${query.sli ?? 'actionable'} AND decided_at >= ${new Date(start)}
            AND (decided_at, task_id) < (${new Date(Number(time))}, ${taskId})
          ORDER BY decided_at DESC, task_id DESC LIMIT ${take}`);
      },
      PAGE_KEY,
    );
  }

  /** Classifies a task again from its events, by the rule that was in force when it was made. */
  async of(taskId: string): Promise<ClassificationView> {
    const now = await databaseTime(this.db);
    const [task] = await readHistories(this.db, [taskId]);
    if (!task) throw Problem.notFound('TASK_NOT_FOUND', 'No such task. Check the id.');
    const rule = (await this.rules.history()).inForceAt(task.events[0].at);
    const verdictOn = (sli: Sli) => {
      const verdict = classify(sli, task, rule, now);
      return verdict ? { ...verdict, decidedAt: new Date(verdict.decidedAt) } : null;
    };
    return {
      taskId,
      ruleVersion: rule.version,
      actionable: verdictOn('actionable'),
      autonomous: verdictOn('autonomous'),
      events: task.events.map(({ at, ...event }) => ({ ...event, recordedAt: new Date(at) })),
    };
  }
}
