import { Injectable } from '@nestjs/common';
import type { Transaction } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import type { Principal } from '../../auth/index.js';
import { type Release, ReleaseRepository } from '../../policy/index.js';
import type { PromotionInput } from '../api/decision.inputs.js';
import type { DecisionView } from '../api/decision.views.js';
import { BuiltInSuite } from '../built-in/built-in-suite.js';
import type { CandidateDecision } from '../entities/decision.entity.js';
import { RequiredSuitesService } from '../suites/required-suites.service.js';
import { DecisionQueriesService } from './decision-queries.service.js';
import { DecisionStore, newDecision } from './decision-store.js';
import { ReleaseGate } from './release-gate.js';
import { type GateSuite, OfflineStages } from './offline-stages.js';
import { failed, passed, reasonsIn, withOutcome } from './stages.js';
import { judgeBuild, staticFaults } from './static-checks.js';
import { termsOf } from './promotion-terms.js';

/** Opens a decision for a release that an operator wants to promote. */
@Injectable()
export class PromotionsService {
  constructor(
    private readonly releases: ReleaseRepository,
    private readonly builtIn: BuiltInSuite,
    private readonly required: RequiredSuitesService,
    private readonly decisions: DecisionStore,
    private readonly offline: OfflineStages,
    private readonly gate: ReleaseGate,
    private readonly queries: DecisionQueriesService,
  ) {}

  async begin(caller: Principal, releaseId: string, input: PromotionInput): Promise<DecisionView> {
    const candidate = await this.releases.load(releaseId);
    const builtIn = await this.builtIn.install();
    const decisionId = await this.decisions.underLock(async (tx, now) => {
      const baseline = await this.releases.active(tx);
      await this.assertMayBegin(tx, releaseId, baseline.releaseId, input);
      const suites = [builtIn, ...(await this.requiredSuites(tx))];
      const corpora = suites.map(({ corpus }) => corpus);
      const decision = {
        ...newDecision(candidate, corpora, caller.subject, now),
        baselineReleaseId: baseline.releaseId,
        terms: termsOf(input, candidate, baseline),
      };
      await this.startStages(tx, decision, candidate, suites);
      await this.gate.runStages(tx, decision, now);
      return decision.id;
    });
    return this.queries.get(decisionId);
  }

  /** Judges the static and build stages at once, and begins the suites if they pass. */
  private async startStages(
    tx: Transaction,
    decision: CandidateDecision,
    release: Release,
    suites: GateSuite[],
  ) {
    const objections = [
      ...staticFaults(release).map((detail) => ({ code: 'STATIC_CHECK_FAILED', detail })),
      ...(await this.gate.freezeObjections(tx, decision)),
    ];
    const checked = objections.length > 0 ? failed(objections) : passed('The bundle is sound.');
    decision.stages = withOutcome(decision.stages, 'static', checked);
    decision.stages = withOutcome(decision.stages, 'build', judgeBuild(decision.terms.buildTests));
    if (reasonsIn(decision.stages).length > 0) return;
    const begun = await this.offline.beginSuites(tx, decision, suites);
    for (const name of ['cases', 'security', 'retrieval'] as const) {
      decision.stages = withOutcome(decision.stages, name, begun);
    }
  }

  private async requiredSuites(tx: Transaction): Promise<GateSuite[]> {
    return (await this.required.inForce(tx)).flatMap(({ suite, minRight, liveVersion: version }) =>
      version ? [{ suite, minRight, corpus: { scope: suite.scope, version } }] : [],
    );
  }

  private async assertMayBegin(
    tx: Transaction,
    releaseId: string,
    activeReleaseId: string,
    { expectedActiveReleaseId }: PromotionInput,
  ): Promise<void> {
    if (releaseId === activeReleaseId) {
      throw Problem.conflict('RELEASE_ALREADY_ACTIVE', 'This release is active already.');
    }
    if (await this.releases.isWithdrawn(tx, releaseId)) {
      throw Problem.conflict('RELEASE_WITHDRAWN', 'This release was rolled back. Make a new one.');
    }
    if ((expectedActiveReleaseId ?? activeReleaseId) !== activeReleaseId) {
      const detail = 'The active release has changed meanwhile. Read it again, then retry.';
      throw Problem.conflict('RELEASE_CONFLICT', detail);
    }
    const open = await this.decisions.findOpen(tx);
    if (open) {
      const detail = `${open.releaseId} is at the gate. Wait for ${open.id}, or roll that release back.`;
      throw Problem.conflict('RELEASE_CONFLICT', detail);
    }
  }
}
