import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { assertRole, INTERNAL_PROJECT, type Principal } from '../../auth/index.js';
import { CorpusPins } from '../../corpus/index.js';
import { Releases } from '../../policy/index.js';
import type { CreateEvaluationInput } from '../api/evaluation.inputs.js';
import type { EvaluationView } from '../api/evaluation.views.js';
import { BuiltInSuite } from '../built-in/built-in-suite.js';
import { BUILT_IN, readCases } from '../cases/read-cases.js';
import { Suites } from '../suites/suites.js';
import { systemAdminOf } from './askers.js';
import { EvaluationQueries } from './evaluation-queries.service.js';
import { Evaluations } from './evaluations.js';

@Injectable()
export class EvaluationRequests {
  constructor(
    private readonly db: Database,
    private readonly releases: Releases,
    private readonly pins: CorpusPins,
    private readonly suites: Suites,
    private readonly builtIn: BuiltInSuite,
    private readonly evaluations: Evaluations,
    private readonly queries: EvaluationQueries,
  ) {}

  /** A release other than the active one is compared with it. */
  async create(caller: Principal, input: CreateEvaluationInput): Promise<EvaluationView> {
    if (!input.suite === !input.cases) throw Problem.invalid('Give either suite or cases.');
    const { activeReleaseId } = await this.releases.pointers();
    const releaseId = input.releaseId ?? activeReleaseId;
    const isCandidate = releaseId !== activeReleaseId;
    if (isCandidate) assertRole(caller, ['operator']);
    await this.releases.load(releaseId);

    const builtIn = input.suite === BUILT_IN && (await this.builtIn.install());
    const corpus = builtIn ? builtIn.corpus : await this.corpusOf(caller, input);
    const evaluationId = await this.db.transaction(async (tx) =>
      this.evaluations.begin(tx, {
        projectId: caller.projectId,
        asker: builtIn ? { ...systemAdminOf(INTERNAL_PROJECT), subject: caller.subject } : caller,
        releaseId,
        cases: builtIn ? builtIn.suite : await this.suiteOf(tx, caller, corpus.scope, input),
        corpus,
        minRight: input.minRight,
        baseline: isCandidate ? { releaseId: activeReleaseId } : undefined,
      }),
    );
    return this.queries.get(caller, evaluationId);
  }

  private async corpusOf(caller: Principal, { scope }: CreateEvaluationInput) {
    assertRole(caller, ['curator']);
    const [corpus] = scope ? await this.pins.pin(caller, [scope]) : [];
    if (!corpus) throw Problem.invalid('Give the scope that the suite asks about.');
    return corpus;
  }

  /** Cases are stored together with their evaluation, so that no clean-up comes in between. */
  private suiteOf(tx: Transaction, caller: Principal, scope: string, input: CreateEvaluationInput) {
    const key = { projectId: caller.projectId, scope, name: input.suite ?? null };
    return input.cases
      ? this.suites.save(tx, key, readCases(input.cases), caller.subject)
      : this.suites.named(tx, key);
  }
}
