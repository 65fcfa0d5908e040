import { Injectable } from '@nestjs/common';
import { Database, sql, batched, type Transaction } from '../../common/database/index.js';
import { newId } from '../../common/ids.js';
import { Inbox, type Message } from '../outbox/index.js';
import { type ReleasePin, releaseInForce } from '../policy/index.js';
import { type IndexBuild, SearchIndexes } from '../retrieval/index.js';
import {
  planTransition,
  type PlannedTransition,
  type RunRequest,
  type Task,
  TaskTransitions,
  taskWithId,
} from '../tasks/index.js';
import { awaitOrPostpone } from './index-wait.js';
import { Run } from './run.js';

const CONSUMER = 'runner';

type RunMessage = Message<RunRequest>;
type RequestedTask = Task & { messageId: string; inForce: ReleasePin; recordedHash: string | null };

@Injectable()
export class TaskClaims {
  private readonly claimOne = batched((messages: readonly RunMessage[]) =>
    this.db.statement((tx) => this.claimAll(tx, messages)),
  );

  constructor(
    private readonly db: Database,
    private readonly inbox: Inbox,
    private readonly transitions: TaskTransitions,
    private readonly indexes: SearchIndexes,
  ) {}

  /**
   * Claims the task and starts a run, writing its lease, inbox row and event. Resolves to undefined
   * for a duplicate or stale message. A task is not claimed until this process has loaded its
   * indexes.
   */
  async claim(message: RunMessage): Promise<Run | undefined> {
    const { task, build } = await this.claimOne(message);
    if (build) return awaitOrPostpone(build).then(() => this.claim(message));
    return task?.runId ? this.runOf({ ...task, runId: task.runId }) : undefined;
  }

  private async claimAll(tx: Transaction, messages: readonly RunMessage[]) {
    const found = await this.tasksOf(tx, messages);
    const due = new Map<string, { message: RunMessage; transition: PlannedTransition }>();
    const builds = new Map<RunMessage, IndexBuild>();
    for (const message of messages) {
      const transition = this.transitionFor(
        message,
        found.find(({ messageId }) => messageId === message.id),
      );
      if (!transition) continue;
      const { id, projectId, corpora } = transition.task;
      const [build] = corpora.flatMap(
        (corpus) => this.indexes.pendingBuild(projectId, corpus) ?? [],
      );
      if (build) builds.set(message, build);
      else due.set(id, { message, transition });
    }
    const accepted = [...due.values()].map(({ message }) => message);
    const claimed = await this.transitions.applyAll(
      tx,
      [...due.values()].map(({ transition }) => transition),
      {
        extraWrite: (moved) =>
          sql`${this.inbox.insertion(CONSUMER, accepted)} WHERE payload->>'taskId' IN ${moved}`,
      },
    );
    return messages.map((message) => ({
      task: claimed[accepted.indexOf(message)],
      build: builds.get(message),
    }));
  }

  private tasksOf(tx: Transaction, messages: readonly RunMessage[]): Promise<RequestedTask[]> {
    const taskIds = messages.map(({ payload }) => payload.taskId);
    return tx.rows(sql`
      SELECT task.*, requested.message_id,
        ${this.inbox.recordedHash(CONSUMER, sql`requested.message_id`)} AS recorded_hash,
        json_build_object('releaseId', pin.release_id, 'policyBundleId', pin.policy_bundle_id) AS in_force
      FROM unnest(${messages.map(({ id }) => id)}::text[], ${taskIds}::text[]) AS requested (message_id, task_id)
      JOIN LATERAL ${taskWithId(sql`requested.task_id`)} task ON true
      JOIN LATERAL ${releaseInForce(sql`task.release_id`)} pin ON true`);
  }

  /**
   * A task whose release was rolled back moves to the active one, unless it is a replay, which is
   * there to show what that release did.
   */
  private transitionFor(
    message: RunMessage,
    found: RequestedTask | undefined,
  ): PlannedTransition | undefined {
    if (!found) return undefined;
    const { messageId, inForce, recordedHash, ...task } = found;
    if (this.inbox.isDuplicate(message, recordedHash)) return undefined;
    if (task.status !== 'queued' || task.version !== message.payload.version) return undefined;
    const { releaseId, policyBundleId } = task.purpose === 'replay' ? task : inForce;
    return planTransition(task, { kind: 'claim', runId: newId('run'), releaseId, policyBundleId });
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
