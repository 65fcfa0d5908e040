import { Injectable } from '@nestjs/common';
import { type FindOptionsWhere, IsNull, LessThan, MoreThanOrEqual, Not } from 'typeorm';
import { type Page, type PageQuery, readPage } from '../../../common/api/index.js';
import { Database, sql } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { hasRole, type Principal } from '../../auth/index.js';
import type { CaseResultView, EvaluationView } from '../api/evaluation.views.js';
import { positionAfter } from '../api/positions.js';
import { Evaluation } from '../entities/evaluation.entity.js';
import { Trial } from '../entities/trial.entity.js';

@Injectable()
export class EvaluationQueries {
  constructor(private readonly db: Database) {}

  async get(caller: Principal, evaluationId: string): Promise<EvaluationView> {
    return this.view(await this.find(caller, evaluationId));
  }

  /** Newest first. */
  list(caller: Principal, query: PageQuery): Promise<Page<EvaluationView>> {
    return readPage(
      query,
      ({ evaluationId }) => evaluationId,
      async (take, before) => {
        const where = visibleTo(caller, before ? { id: LessThan(before) } : {});
        const found = await this.db.orm.find(Evaluation, { where, order: { id: 'DESC' }, take });
        return Promise.all(found.map((evaluation) => this.view(evaluation)));
      },
    );
  }

  async results(caller: Principal, id: string, query: PageQuery): Promise<Page<CaseResultView>> {
    const { id: evaluationId } = await this.find(caller, id);
    return readPage(
      query,
      ({ position }) => String(position),
      async (take, after) => {
        const where = { evaluationId, position: MoreThanOrEqual(positionAfter(after)) };
        const trials = await this.db.orm.find(Trial, { where, order: { position: 'ASC' }, take });
        return trials.map(({ position, taskId, result: { measures, ...result } }) => ({
          position,
          taskId,
          ...result,
          status: measures?.status ?? null,
          confidence: measures?.confidence ?? null,
          degradations: measures?.degradations ?? [],
          ms: measures?.ms ?? null,
        }));
      },
    );
  }

  private async find(caller: Principal, id: string): Promise<Evaluation> {
    const evaluation = await this.db.orm.findOneBy(Evaluation, visibleTo(caller, { id }));
    if (evaluation) return evaluation;
    throw Problem.notFound('EVALUATION_NOT_FOUND', 'No such evaluation. Check the id.');
  }

  private async view({ id, verdict, corpus, ...evaluation }: Evaluation): Promise<EvaluationView> {
    const progress = await this.db.one<EvaluationView['progress']>(sql`
      SELECT count(*) AS cases, count(*) FILTER (WHERE graded) AS graded
      FROM evaluation_trials WHERE evaluation_id = ${id}`);
    return {
      evaluationId: id,
      status: verdict ? 'finished' : 'running',
      allowed: verdict?.allowed ?? null,
      reasons: verdict?.reasons ?? [],
      objections: verdict?.objections ?? [],
      metrics: verdict?.metrics ?? null,
      suggestion: verdict?.suggestion ?? null,
      progress,
      suiteId: evaluation.suiteId,
      scope: corpus?.scope ?? null,
      corpusVersion: corpus?.version ?? null,
      releaseId: evaluation.releaseId,
      baselineId: evaluation.baselineId,
      decisionId: evaluation.decisionId,
      requestedBy: evaluation.asker.subject,
      createdAt: evaluation.createdAt,
      finishedAt: evaluation.finishedAt,
    };
  }
}

/** A project's own runs of suites, and for an operator the evidence of every decision too. */
function visibleTo(caller: Principal, filter: FindOptionsWhere<Evaluation>) {
  const own = { ...filter, projectId: caller.projectId, suiteId: Not(IsNull()) };
  return hasRole(caller, 'operator') ? [own, { ...filter, decisionId: Not(IsNull()) }] : [own];
}
