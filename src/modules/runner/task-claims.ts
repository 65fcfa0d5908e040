import { Injectable } from '@nestjs/common';
import { Database, sql, batched, type Transaction } from '../../common/database/index.js';
import { newId } from '../../common/ids.js';
import { Inbox, type Message } from '../outbox/index.js';
import { type ReleasePin, releaseInForce } from '../policy/index.js';
import { type IndexBuild, SearchIndexes } from '../retrieval/index.js';
import {
  planMove,
  type PlannedMove,
  type RunOrder,
  type Task,
  TaskTransitions,
  taskWithId,
} from '../tasks/index.js';
import { awaitOrPostpone } from './index-wait.js';
import { Run } from './run.js';

const CONSUMER = 'runner';

type Order = Message<RunOrder>;
type Ordered = Task & { messageId: string; inForce: ReleasePin; recordedHash: string | null };

@Injectable()
export class TaskClaims {
  private readonly claimOne = batched((orders: readonly Order[]) =>
    this.db.statement((tx) => this.claimAll(tx, orders)),
  );

  constructor(
    private readonly db: Database,
    private readonly inbox: Inbox,
    private readonly transitions: TaskTransitions,
    private readonly indexes: SearchIndexes,
  ) {}

  /**
   * Starts a run, with its lease, inbox row and event, or resolves to nothing for a message that
   * is a duplicate or out of date. A task is not claimed until this process has its indexes.
   */
  async claim(order: Order): Promise<Run | undefined> {
    const { task, build } = await this.claimOne(order);
    if (build) return awaitOrPostpone(build).then(() => this.claim(order));
    return task?.runId ? this.runOf({ ...task, runId: task.runId }) : undefined;
  }

  private async claimAll(tx: Transaction, orders: readonly Order[]) {
    const found = await this.tasksOf(tx, orders);
    const due = new Map<string, { order: Order; move: PlannedMove }>();
    const builds = new Map<Order, IndexBuild>();
    for (const order of orders) {
      const move = this.moveFor(
        order,
        found.find(({ messageId }) => messageId === order.id),
      );
      if (!move) continue;
      const { id, projectId, corpora } = move.task;
      const [build] = corpora.flatMap(
        (corpus) => this.indexes.pendingBuild(projectId, corpus) ?? [],
      );
      if (build) builds.set(order, build);
      else due.set(id, { order, move });
    }
    const accepted = [...due.values()].map(({ order }) => order);
    const claimed = await this.transitions.applyAll(
      tx,
      [...due.values()].map(({ move }) => move),
      {
        alongside: (moved) =>
          sql`${this.inbox.insertion(CONSUMER, accepted)} WHERE payload->>'taskId' IN ${moved}`,
      },
    );
    return orders.map((order) => ({
      task: claimed[accepted.indexOf(order)],
      build: builds.get(order),
    }));
  }

  private tasksOf(tx: Transaction, orders: readonly Order[]): Promise<Ordered[]> {
    const taskIds = orders.map(({ payload }) => payload.taskId);
    return tx.rows(sql`
      SELECT task.*, ordered.message_id,
        ${this.inbox.recordedHash(CONSUMER, sql`ordered.message_id`)} AS recorded_hash,
        json_build_object('releaseId', pin.release_id, 'policyBundleId', pin.policy_bundle_id) AS in_force
      FROM unnest(${orders.map(({ id }) => id)}::text[], ${taskIds}::text[]) AS ordered (message_id, task_id)
      JOIN LATERAL ${taskWithId(sql`ordered.task_id`)} task ON true
      JOIN LATERAL ${releaseInForce(sql`task.release_id`)} pin ON true`);
  }

  /**
   * A task whose release was rolled back moves to the active one, unless it is a replay, which is
   * there to show what that release did.
   */
  private moveFor(order: Order, found: Ordered | undefined): PlannedMove | undefined {
    if (!found) return undefined;
    const { messageId, inForce, recordedHash, ...task } = found;
    if (this.inbox.isDuplicate(order, recordedHash)) return undefined;
    if (task.status !== 'queued' || task.version !== order.payload.version) return undefined;
    const { releaseId, policyBundleId } = task.purpose === 'replay' ? task : inForce;
    return planMove(task, { kind: 'claim', runId: newId('run'), releaseId, policyBundleId });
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
