import { Injectable } from '@nestjs/common';
import { IsNull, MoreThan, Not, Raw } from 'typeorm';
import { NUMERIC_KEY, type Page, type PageQuery, readPage } from '../../../common/api/index.js';
import { Database, sql } from '../../../common/database/index.js';
import { newestFirst } from '../../../common/database/newest-first.js';
import { Problem } from '../../../common/problem.js';
import { hasRole, type Principal } from '../../auth/index.js';
import type { CaseResultView, EvaluationView } from '../api/evaluation.views.js';
import { Evaluation } from '../entities/evaluation.entity.js';
import { Trial } from '../entities/trial.entity.js';

/** Reads evaluations and their results for the API. */
@Injectable()
export class EvaluationQueriesService {
  constructor(private readonly db: Database) {}

  async get(caller: Principal, evaluationId: string): Promise<EvaluationView> {
    return this.view(await this.find(caller, evaluationId));
  }

  async list(caller: Principal, query: PageQuery): Promise<Page<EvaluationView>> {
    const page = await newestFirst(this.db, Evaluation, 'id', query, ...visibleTo(caller));
    return {
      ...page,
      items: await Promise.all(page.items.map((evaluation) => this.view(evaluation))),
    };
  }

  async results(caller: Principal, id: string, query: PageQuery): Promise<Page<CaseResultView>> {
    const { id: evaluationId } = await this.find(caller, id);
    return readPage(
      query,
      ({ position }) => String(position),
      async (take, after) => {
        const where = { evaluationId, position: MoreThan(Number(after ?? -1)) };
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
      NUMERIC_KEY,
    );
  }

  private async find(caller: Principal, id: string): Promise<Evaluation> {
    const where = visibleTo(caller).map((visible) => ({ ...visible, id }));
    const evaluation = await this.db.orm.findOneBy(Evaluation, where);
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
      byWords: evaluation.byWords === true,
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

/**
 * Returns the conditions for the evaluations that a caller may read: its project's runs of suites
 * and, for an operator, those behind any release decision.
 */
function visibleTo(caller: Principal) {
  const { projectId, scopes } = caller;
  const inScopes = scopes && {
    corpus: Raw((column) => `(${column} ->> 'scope') = ANY(:scopes)`, { scopes }),
  };
  const own = { projectId, suiteId: Not(IsNull()), ...inScopes };
  return [own, ...(hasRole(caller, 'operator') ? [{ decisionId: Not(IsNull()) }] : [])] as const;
}
