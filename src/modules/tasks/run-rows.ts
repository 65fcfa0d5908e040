import { type Sql, sql } from '../../common/database/index.js';
import { PRODUCT_VERSION } from '../../common/product.js';
import type { RunRecord } from './entities/run.entity.js';
import type { Task } from './entities/task.entity.js';

const UNRECORDED: RunRecord = {
  trace: [],
  shownDocuments: [],
  degradations: [],
  inputTokens: 0,
  outputTokens: 0,
  cost: 0,
};

export function runStart(task: Task, condition: Sql): Sql {
  return sql`
    INSERT INTO runs (task_id, attempt, run_id, runner_version, release_id, policy_bundle_id, corpus_version)
    SELECT ${task.id}, ${task.attempt}, ${task.runId}, ${PRODUCT_VERSION}, ${task.releaseId},
           ${task.policyBundleId}, ${task.corpusVersion}
    WHERE ${condition}`;
}

export function runEnd(
  task: Task,
  outcome: string | null,
  condition: Sql,
  record = UNRECORDED,
): Sql {
  return sql`
    UPDATE runs
    SET ended_at = now(), outcome = ${outcome}, trace = ${JSON.stringify(record.trace)},
        shown_documents = ${JSON.stringify(record.shownDocuments)}, degradations = ${record.degradations},
        input_tokens = ${record.inputTokens}, output_tokens = ${record.outputTokens}, cost = ${record.cost}
    WHERE task_id = ${task.id} AND attempt = ${task.attempt} AND ${condition}`;
}
