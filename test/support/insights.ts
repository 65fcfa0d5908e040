import { accepted, type Api } from './api.js';
import type { Scope } from './scope.js';

/** Runs the insight scans now, so that a test need not wait for their schedule. */
export async function settleInsights(operator: Api): Promise<void> {
  for (const scan of ['asked-questions', 'gap-grouping', 'gap-closing']) {
    const { scans } = accepted(await operator.post('/v1/reconciliation/passes', { scans: [scan] }));
    if (!scans[0].succeeded) throw new Error(`The scan ${scan} failed.`);
  }
}

/** Asks, rates the answer, and gives the id of the task. */
export async function askAndRate(scope: Scope, question: string, rating: string, comment?: string) {
  const { taskId } = (await scope.ask(question)).task;
  accepted(await scope.api.put(`/v1/research-tasks/${taskId}/feedback`, { rating, comment }));
  return taskId;
}
