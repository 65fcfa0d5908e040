import type { Schema, ServiceClient } from '../client/index.js';
import { poll } from '../poll.js';

type Evaluation = Schema<'Evaluation'>;
type Verdict = 'allowed' | 'reasons' | 'metrics' | 'objections' | 'suggestion';

/** A suite that could not be run has a verdict, and no evaluation. */
export type Outcome = Pick<Evaluation, Verdict> &
  Partial<Evaluation> & { results: Schema<'CaseResult'>[] };

export async function awaitOutcome(client: ServiceClient, evaluationId: string): Promise<Outcome> {
  const path = { evaluationId };
  const { allowed, reasons, metrics, ...rest } = await poll(
    () => client.get('/v1/evaluations/{evaluationId}', { path }),
    ({ status, progress }) =>
      status === 'running' && `${progress.graded} of ${progress.cases} cases`,
  );
  const results = await client.list('/v1/evaluations/{evaluationId}/results', { path });
  return { allowed, reasons, metrics, ...rest, results };
}
