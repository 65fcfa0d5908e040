import { LessThanOrEqual } from 'typeorm';
import type { Page } from '../../../common/api/index.js';
import { Database } from '../../../common/database/index.js';
import { newestFirst } from '../../../common/database/newest-first.js';
import { Problem } from '../../../common/problem.js';
import { DecisionSource, type DecisionSummary } from '../../policy/index.js';
import type { DecisionQuery } from '../api/decision.inputs.js';
import type { DecisionView } from '../api/decision.views.js';
import { Decision } from '../entities/decision.entity.js';
import { reasonsIn } from './stages.js';

/** Reads the gate's decisions, for the API and for evidence bundles. */
@DecisionSource()
export class DecisionQueriesService {
  constructor(private readonly db: Database) {}

  async get(decisionId: string): Promise<DecisionView> {
    const decision = await this.db.orm.findOneBy(Decision, { id: decisionId });
    if (decision) return viewOf(decision);
    throw Problem.notFound('DECISION_NOT_FOUND', 'No decision has this id.');
  }

  async list({ releaseId, status, ...query }: DecisionQuery): Promise<Page<DecisionView>> {
    const page = await newestFirst(this.db, Decision, 'id', query, { releaseId, status });
    return { ...page, items: page.items.map(viewOf) };
  }

  async decisionFor(releaseId: string, at: Date): Promise<DecisionSummary | null> {
    const decision = await this.db.orm.findOne(Decision, {
      where: { releaseId, servingSince: LessThanOrEqual(at) },
      order: { servingSince: 'DESC' },
    });
    if (!decision) return null;
    const { id: decisionId, status, versions, stages, decidedAt } = decision;
    return {
      decisionId,
      releaseId,
      status,
      reasons: reasonsIn(stages),
      versions,
      stages: stages.map((stage) => ({ name: stage.name, status: stage.status })),
      decidedAt: decidedAt?.toISOString() ?? null,
    };
  }
}

function viewOf({ id, ...decision }: Decision): DecisionView {
  return {
    decisionId: id,
    ...decision,
    reasons: reasonsIn(decision.stages),
    freezeOverride: decision.terms?.freezeOverride ?? null,
  };
}
