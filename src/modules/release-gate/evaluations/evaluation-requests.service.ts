import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { assertRole, INTERNAL_PROJECT, type Principal } from '../../auth/index.js';
import { CorpusPins } from '../../corpus/index.js';
import { Releases } from '../../policy/index.js';
import type { CreateEvaluationInput } from '../api/evaluation.inputs.js';
import type { EvaluationView } from '../api/evaluation.views.js';
import { BuiltInSuite, type PinnedSuite } from '../built-in/built-in-suite.js';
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

    const isBuiltIn = input.suite === BUILT_IN;
    const { suite, corpus } = await (isBuiltIn ? this.builtIn.install() : this.own(caller, input));
    const evaluationId = await this.db.transaction((tx) =>
      this.evaluations.begin(tx, {
        projectId: caller.projectId,
        asker: isBuiltIn ? { ...systemAdminOf(INTERNAL_PROJECT), subject: caller.subject } : caller,
        releaseId,
        cases: suite,
        corpus,
        minRight: input.minRight,
        baseline: isCandidate ? { releaseId: activeReleaseId } : undefined,
      }),
    );
    return this.queries.get(caller, evaluationId);
  }

  private async own(caller: Principal, input: CreateEvaluationInput): Promise<PinnedSuite> {
    assertRole(caller, ['curator']);
    const [corpus] = input.scope ? await this.pins.pin(caller, [input.scope]) : [];
    if (!corpus) throw Problem.invalid('Give the scope that the suite asks about.');
    const key = { projectId: caller.projectId, scope: corpus.scope, name: input.suite ?? null };
    if (!input.cases) return { corpus, suite: await this.suites.named(this.db, key) };
    const cases = readCases(input.cases);
    const suite = await this.db.transaction((tx) =>
      this.suites.save(tx, key, cases, caller.subject),
    );
    return { corpus, suite };
  }
}
