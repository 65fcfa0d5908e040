import type {
  CaseResultView,
  EvaluationView,
} from '../../modules/release-gate/api/evaluation.views.js';
import { segment, type ServiceClient } from '../client/index.js';
import { poll } from './poll.js';

export const EVALUATIONS = '/v1/evaluations';
export const BLOCKED = 4;

type Verdict = 'allowed' | 'reasons' | 'metrics' | 'objections' | 'suggestion';

/** A suite that could not be run has a verdict, and no evaluation. */
export type Outcome = Pick<EvaluationView, Verdict> &
  Partial<EvaluationView> & { results: CaseResultView[] };

export async function awaitOutcome(client: ServiceClient, evaluationId: string): Promise<Outcome> {
  const path = `${EVALUATIONS}/${segment(evaluationId)}`;
  const { allowed, reasons, metrics, ...rest } = await poll<EvaluationView>(
    client,
    path,
    ({ status, progress }) =>
      status === 'running' && `${progress.graded} of ${progress.cases} cases`,
  );
  const results = await client.list<CaseResultView>(`${path}/results`);
  return { allowed, reasons, metrics, ...rest, results };
}
