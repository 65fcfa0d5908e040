import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../common/database/index.js';
import { newId } from '../../common/ids.js';
import { Inbox, type Message } from '../outbox/index.js';
import { type ReleasePin, releaseInForce } from '../policy/index.js';
import { type RunOrder, type Task, TASK_COLUMNS, TaskTransitions } from '../tasks/index.js';
import { Run } from './run.js';

const CONSUMER = 'runner';

@Injectable()
export class TaskClaims {
  constructor(
    private readonly db: Database,
    private readonly inbox: Inbox,
    private readonly transitions: TaskTransitions,
  ) {}

  /**
   * Starts a run, with its lease, inbox row and event, or resolves to nothing for a message that
   * is a duplicate or out of date. A task whose release was rolled back moves to the active one,
   * unless it is a replay, which is there to show what that release did.
   */
  claim(message: Message<RunOrder>): Promise<Run | undefined> {
    const { taskId, version } = message.payload;
    return this.db.statement(async (tx) => {
      const found = await tx.maybe<Task & { inForce: ReleasePin; recordedHash: string | null }>(sql`
        SELECT ${TASK_COLUMNS}, ${this.inbox.recordedHash(CONSUMER, message)} AS recorded_hash,
          json_build_object('releaseId', pin.release_id, 'policyBundleId', pin.policy_bundle_id) AS in_force
        FROM tasks JOIN LATERAL ${releaseInForce(sql`tasks.release_id`)} pin ON true
        WHERE tasks.id = ${taskId}`);
      if (!found) return undefined;
      const { inForce, recordedHash, ...task } = found;
      if (this.inbox.isDuplicate(message, recordedHash)) return undefined;
      if (task.status !== 'queued' || task.version !== version) return undefined;

      const runId = newId('run');
      const { releaseId, policyBundleId } = task.purpose === 'replay' ? task : inForce;
      const claimed = await this.transitions.apply(
        tx,
        task,
        { kind: 'claim', runId, releaseId, policyBundleId },
        { alongside: (moved) => this.inbox.insertion(CONSUMER, message, moved) },
      );
      return claimed && this.runOf({ ...claimed, runId });
    });
  }

  private runOf(task: Run['task']): Run {
    return new Run(task, ({ task: current, completedSteps }, stage) =>
      this.db.statement((tx) =>
        this.transitions.apply(
          tx,
          current,
          { kind: 'progress', stage, completedSteps },
          { lease: 'live' },
        ),
      ),
    );
  }
}
