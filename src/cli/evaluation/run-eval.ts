import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { Problem } from '../../common/problem.js';
import { SCOPE_NAME } from '../../modules/corpus/names.js';
import type { EvaluationView } from '../../modules/release-gate/api/evaluation.views.js';
import { SUITE_INVALID } from '../../modules/release-gate/cases/read-cases.js';
import { judgeInvalidSuite } from '../../modules/release-gate/grading/verdict.js';
import { ServiceClient } from '../client/index.js';
import { type JsonOption, print, printJson } from '../output/index.js';
import { asJunit } from './as-junit.js';
import { asText } from './as-text.js';
import { awaitOutcome, BLOCKED, EVALUATIONS, type Outcome } from './outcome.js';
import { readSuiteFile } from './suite-file.js';

export interface ReportOptions extends JsonOption {
  format?: 'text' | 'json' | 'junit';
  junit?: string;
  suggestThreshold?: boolean;
}

export interface EvalOptions extends ReportOptions {
  scope?: string;
  release?: string;
  minRight?: number;
  encoding?: string;
}

/** Resolves to the exit code. A suite that is not valid is blocked like any other. */
export async function runEval(suite: string, options: EvalOptions): Promise<number> {
  const outcome = await evaluate(suite, options).catch((error: unknown) => {
    if (!(error instanceof Problem) || error.code !== SUITE_INVALID) throw error;
    return { ...judgeInvalidSuite(error.message), results: [] };
  });
  return report(outcome, options);
}

/** Resolves to the exit code. */
export async function report(outcome: Outcome, options: ReportOptions): Promise<number> {
  if (options.junit) await writeFile(options.junit, `${asJunit(outcome)}\n`);
  if (options.json || options.format === 'json') printJson(outcome);
  else print(options.format === 'junit' ? asJunit(outcome) : asText(outcome, options));
  return outcome.allowed ? 0 : BLOCKED;
}

async function evaluate(suite: string, options: EvalOptions): Promise<Outcome> {
  const { scope, release: releaseId, minRight, encoding } = options;
  const isName = !existsSync(suite) && SCOPE_NAME.test(suite) && !/\.jsonl?$/i.test(suite);
  const cases = isName ? { suite } : { cases: await readSuiteFile(suite, encoding) };
  const client = new ServiceClient();
  const request = { ...cases, scope, releaseId, minRight };
  const { evaluationId } = await client.post<EvaluationView>(EVALUATIONS, request);
  return awaitOutcome(client, evaluationId);
}
