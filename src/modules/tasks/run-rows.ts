import { columnsOf, insertInto, rowsLike, type Sql, sql } from '../../common/database/index.js';
import { PRODUCT_VERSION } from '../../common/product.js';
import type { RunRecord } from './entities/run.entity.js';
import type { PlannedTransition } from './planned-transition.js';
import { holdsLease } from './task-state-machine.js';

const UNRECORDED: RunRecord = {
  trace: [],
  shownDocuments: [],
  degradations: [],
  inputTokens: 0,
  outputTokens: 0,
  cost: 0,
};

/**
 * Inserts the runs that `transitions` begin, if any. `moved` selects the ids of the tasks that were
 * updated.
 */
export function runStarts(transitions: readonly PlannedTransition[], moved: Sql): Sql | undefined {
  const runs = transitions
    .filter(({ task, next }) => !holdsLease(task.status) && holdsLease(next.status))
    .map(({ next: { id, attempt, runId, releaseId, policyBundleId, corpusVersion } }) => ({
      taskId: id,
      attempt,
      runId,
      runnerVersion: PRODUCT_VERSION,
      releaseId,
      policyBundleId,
      corpusVersion,
    }));
  if (runs.length === 0) return undefined;
  return sql`${insertInto('runs', runs)} WHERE task_id IN ${moved}`;
}

export function runEnds(transitions: readonly PlannedTransition[], moved: Sql): Sql | undefined {
  const runs = transitions
    .filter(({ task, next }) => holdsLease(task.status) && !holdsLease(next.status))
    .map(({ next, code, record = UNRECORDED }) => ({
      taskId: next.id,
      attempt: next.attempt,
      outcome: code,
      ...record,
    }));
  if (runs.length === 0) return undefined;
  return sql`
    UPDATE runs SET ended_at = now(), (${columnsOf(runs)}) = (${columnsOf(runs, 'ended')})
    FROM ${rowsLike('runs', runs)} ended
    WHERE runs.task_id = ANY(ARRAY${moved}) AND (runs.task_id, runs.attempt) = (ended.task_id, ended.attempt)`;
}
