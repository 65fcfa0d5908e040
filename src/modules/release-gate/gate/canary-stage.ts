import { Injectable } from '@nestjs/common';
import { type Queryable, sql, type Transaction } from '../../../common/database/index.js';
import { idBoundary } from '../../../common/ids.js';
import { SYSTEM_ACTOR } from '../../audit/index.js';
import { Releases, ReleaseSwitch } from '../../policy/index.js';
import type { Candidacy } from '../entities/decision.entity.js';
import { judgeCanary, known, type Traffic } from './canary-rule.js';
import { compare, objectionsTo } from './comparison.js';
import { running, skipped, type StageOutcome } from './stages.js';

const MOST_TASKS = 10_000;
/** A task's id holds the time of an API process, whose clock may be behind the database's. */
const CLOCK_SKEW_MS = 60_000;

/** Gives a candidate its share of live tasks, and judges it by them. */
@Injectable()
export class CanaryStage {
  constructor(
    private readonly releases: Releases,
    private readonly pointers: ReleaseSwitch,
  ) {}

  async judge(tx: Transaction, decision: Candidacy, now: Date): Promise<StageOutcome> {
    const { releaseId, terms, servingSince } = decision;
    const { canaryPercent: percent, canaryTasks: wantedTasks, canarySeconds } = terms;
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
    const outcome = judgeCanary({ candidate, baseline, wantedTasks, isOutOfTime });
    if (outcome.status !== 'running') {
      const samples = { candidate: known(candidate), baseline: known(baseline) };
      decision.comparisons.push(...compare({ ...samples, source: 'canary' }, terms));
    }
    return outcome;
  }

  /** A task that has been running for longer than a run may take has broken, ended or not. */
  private async trafficOf(db: Queryable, releaseId: string, since: Date): Promise<Traffic> {
    const { runDeadlineMs } = (await this.releases.load(releaseId, db)).bundle;
    return db.rows(sql`
      SELECT status = 'completed' AS good, broke,
        broke OR status IN ('completed', 'no_answer', 'needs_human') AS known,
        coalesce(last.degradations, '{}') AS degradations, coalesce(ms, 0) AS ms, coalesce(cost, 0) AS cost
      FROM tasks,
      LATERAL (
        SELECT status = 'failed' OR failed_attempts > 0 OR (
          status = 'running' AND updated_at < now() - ${runDeadlineMs} * interval '1 ms') AS broke
      ) trouble,
      LATERAL (
        SELECT round(1000 * extract(epoch FROM sum(ended_at - started_at)))::float8 AS ms, sum(cost) AS cost
        FROM runs WHERE task_id = tasks.id
      ) spent
      LEFT JOIN LATERAL (
        SELECT degradations FROM runs WHERE task_id = tasks.id ORDER BY attempt DESC LIMIT 1
      ) last ON true
      WHERE tasks.id >= ${idBoundary('task', Number(since) - CLOCK_SKEW_MS)} AND created_at >= ${since}
        AND release_id = ${releaseId} AND purpose = 'live' AND NOT cancel_requested
      ORDER BY tasks.id LIMIT ${MOST_TASKS}`);
  }
}
