import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { assertRole, INTERNAL_PROJECT, type Principal } from '../../auth/index.js';
import { CorpusPins } from '../../corpus/index.js';
import { ReleaseRepository } from '../../policy/index.js';
import type { CreateEvaluationInput } from '../api/evaluation.inputs.js';
import type { EvaluationView } from '../api/evaluation.views.js';
import { BuiltInSuite } from '../built-in/built-in-suite.js';
import { BUILT_IN, readCases } from '../cases/read-cases.js';
import { ForbiddenNameValidator } from '../suites/forbidden-name-validator.js';
import { SuiteStore } from '../suites/suite-store.js';
import { systemAdminOf } from './principals.js';
import { EvaluationQueriesService } from './evaluation-queries.service.js';
import { type EvaluationPlan, EvaluationStore } from './evaluation-store.js';

type Plan = Omit<EvaluationPlan, 'asker' | 'cases' | 'corpus'>;

/** Checks a caller's request to run a suite, and begins the evaluation. */
@Injectable()
export class EvaluationRequestsService {
  constructor(
    private readonly db: Database,
    private readonly releases: ReleaseRepository,
    private readonly pins: CorpusPins,
    private readonly suites: SuiteStore,
    private readonly forbidden: ForbiddenNameValidator,
    private readonly builtIn: BuiltInSuite,
    private readonly store: EvaluationStore,
    private readonly queries: EvaluationQueriesService,
  ) {}

  /**
   * Begins an evaluation. A release other than the active one gets the active one as its baseline.
   */
  async create(caller: Principal, input: CreateEvaluationInput): Promise<EvaluationView> {
    if (!input.suite === !input.cases) throw Problem.invalid('Give either suite or cases.');
    const { activeReleaseId } = await this.releases.pointers();
    const releaseId = input.releaseId ?? activeReleaseId;
    const isCandidate = releaseId !== activeReleaseId;
    if (isCandidate) assertRole(caller, ['operator']);
    await this.releases.load(releaseId);

    const plan = {
      projectId: caller.projectId,
      releaseId,
      minRight: input.minRight,
      baseline: isCandidate ? { releaseId: activeReleaseId } : undefined,
    };
    const evaluationId = await (input.suite === BUILT_IN
      ? this.beginBuiltIn(caller, plan)
      : this.beginOwn(caller, plan, input));
    return this.queries.get(caller, evaluationId);
  }

  private async beginBuiltIn({ subject }: Principal, plan: Plan): Promise<string> {
    const { suite, corpus } = await this.builtIn.install();
    const asker = { ...systemAdminOf(INTERNAL_PROJECT), subject };
    return this.db.transaction((tx) =>
      this.store.begin(tx, { ...plan, asker, corpus, cases: suite }),
    );
  }

  /**
   * Inline cases are stored in the evaluation's transaction, so that the retention scan cannot
   * delete them in between.
   */
  private async beginOwn(
    asker: Principal,
    plan: Plan,
    input: CreateEvaluationInput,
  ): Promise<string> {
    assertRole(asker, ['curator']);
    const [corpus] = input.scope ? await this.pins.pin(asker, [input.scope]) : [];
    if (!corpus) throw Problem.invalid('Give the scope that the suite asks about.');
    const given = input.cases && readCases(input.cases);
    if (given) await this.forbidden.assertKnown(this.db, asker, corpus.scope, given);
    const key = { projectId: asker.projectId, scope: corpus.scope, name: input.suite ?? null };
    return this.db.transaction(async (tx) => {
      const suite = given
        ? await this.suites.save(tx, key, given, asker.subject)
        : await this.suites.named(tx, key);
      return this.store.begin(tx, { ...plan, asker, corpus, cases: suite });
    });
  }
}
