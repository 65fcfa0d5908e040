import { Injectable } from '@nestjs/common';
import { type Queryable, sql, type Transaction } from '../../../common/database/index.js';
import { SYSTEM_ACTOR } from '../../audit/index.js';
import { ReleaseRepository, ReleaseSwitch } from '../../policy/index.js';
import { trafficOfRelease } from '../../tasks/index.js';
import type { CandidateDecision } from '../entities/decision.entity.js';
import { judgeCanary, withKnownOutcome, type Traffic } from './canary-rule.js';
import { compare, objectionsTo } from './comparison.js';
import { running, skipped, type StageOutcome } from './stages.js';

const MAX_TASKS = 10_000;

/** Gives a candidate its share of live tasks, and judges it by them. */
@Injectable()
export class CanaryStage {
  constructor(
    private readonly releases: ReleaseRepository,
    private readonly pointers: ReleaseSwitch,
  ) {}

  async judge(tx: Transaction, decision: CandidateDecision, now: Date): Promise<StageOutcome> {
    const { releaseId, terms, servingSince } = decision;
    const { canaryPercent: percent, canaryTasks: requiredTasks, canarySeconds } = terms;
    if (percent === 0) return skipped('The operator asked for no canary.');
    if (objectionsTo(decision.comparisons).length > 0) {
      return skipped('It did worse on the suites, so it gets no live task.');
    }
    if (!servingSince) {
      const cause = { actor: SYSTEM_ACTOR, decisionId: decision.id };
      await this.pointers.setCanary(tx, releaseId, percent, cause);
      Object.assign(decision, { status: 'canary', servingSince: now });
      return running(`It takes ${percent}% of new tasks.`);
    }
    const candidate = await this.trafficOf(tx, releaseId, servingSince);
    const baseline = await this.trafficOf(tx, decision.baselineReleaseId, servingSince);
    const isOutOfTime = Number(now) - Number(servingSince) > 1000 * canarySeconds;
    const outcome = judgeCanary({ candidate, baseline, requiredTasks, isOutOfTime });
    if (outcome.status !== 'running') {
      const samples = {
        candidate: withKnownOutcome(candidate),
        baseline: withKnownOutcome(baseline),
      };
      decision.comparisons.push(...compare({ ...samples, source: 'canary' }, terms));
    }
    return outcome;
  }

  /**
   * Reads a release's live tasks. One that has been running for longer than the run deadline counts
   * as broken.
   */
  private async trafficOf(db: Queryable, releaseId: string, since: Date): Promise<Traffic> {
    const { runDeadlineMs } = (await this.releases.load(releaseId, db)).bundle;
    return db.rows(sql`
      SELECT status = 'completed' AS good, broke,
        broke OR status IN ('completed', 'no_answer', 'needs_human') AS known,
        degradations, ms, cost
      FROM ${trafficOfRelease(releaseId, since, MAX_TASKS)} traffic,
      LATERAL (
        SELECT status = 'failed' OR failed_attempts > 0 OR (
          status = 'running' AND moved_at < now() - ${runDeadlineMs} * interval '1 ms') AS broke
      ) trouble`);
  }
}
