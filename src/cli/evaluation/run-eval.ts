import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { Problem } from '../../common/problem.js';
import { SCOPE_NAME } from '../../modules/corpus/names.js';
import { SUITE_INVALID } from '../../modules/release-gate/cases/read-cases.js';
import { judgeInvalidSuite } from '../../modules/release-gate/grading/verdict.js';
import { ServiceClient } from '../client/index.js';
import { BAD_VERDICT } from '../exit-codes.js';
import { print, printJson } from '../output/index.js';
import { formatJunit } from './format-junit.js';
import { formatText, type Measured } from './format-text.js';
import { awaitOutcome, type Outcome } from './outcome.js';
import type { ReportOptions } from './report-options.js';
import { readSuiteFile } from './suite-file.js';

export interface EvalOptions extends ReportOptions {
  scope?: string;
  release?: string;
  minRight?: number;
  encoding?: string;
}

/** Resolves to the exit code. A suite that is not valid is blocked like any other. */
export async function runEval(suite: string, options: EvalOptions): Promise<number> {
  const outcome: Outcome = await evaluate(suite, options).catch((error: unknown) => {
    if (!(error instanceof Problem) || error.code !== SUITE_INVALID) throw error;
    return { ...judgeInvalidSuite(error.message), results: [] };
  });
  const { baselineId: evaluationId } = outcome;
  const baseline = evaluationId
    ? await new ServiceClient().get('/v1/evaluations/{evaluationId}', { path: { evaluationId } })
    : undefined;
  return report(outcome, options, baseline);
}

/** Resolves to the exit code. */
export async function showEvaluation(
  evaluationId: string,
  options: ReportOptions,
): Promise<number> {
  return report(await awaitOutcome(new ServiceClient(), evaluationId), options);
}

async function report(
  outcome: Outcome,
  options: ReportOptions,
  baseline?: Measured,
): Promise<number> {
  if (options.junit) await writeFile(options.junit, `${formatJunit(outcome)}\n`);
  if (options.json || options.format === 'json') printJson(outcome);
  else
    print(
      options.format === 'junit' ? formatJunit(outcome) : formatText(outcome, options, baseline),
    );
  return outcome.allowed ? 0 : BAD_VERDICT;
}

async function evaluate(suite: string, options: EvalOptions): Promise<Outcome> {
  const { scope, release: releaseId, minRight, encoding } = options;
  const isName = !existsSync(suite) && SCOPE_NAME.test(suite) && !/\.jsonl?$/i.test(suite);
  const cases = isName ? { suite } : { cases: await readSuiteFile(suite, encoding) };
  const client = new ServiceClient();
  const body = { ...cases, scope, releaseId, minRight };
  const { evaluationId } = await client.post('/v1/evaluations', { body });
  return awaitOutcome(client, evaluationId);
}
