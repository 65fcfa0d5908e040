import { SYSTEM_ACTOR } from '../../audit/index.js';
import { hasRole, type Principal } from '../../auth/index.js';
import type { EvaluationCase } from '../cases/evaluation-case.js';
import type { Evaluation } from '../entities/evaluation.entity.js';

/**
 * Returns the principal for evaluations that the service begins by itself, and for reading their
 * runs.
 */
export function systemAdminOf(projectId: string): Principal {
  return {
    projectId,
    subject: SYSTEM_ACTOR,
    roles: ['admin'],
    groups: [],
    credentialId: SYSTEM_ACTOR,
  };
}

/**
 * Returns the principal that asks a case's question. A case may narrow the access of whoever began
 * the evaluation, and never widen it. The evaluation is the task's subject, so only admins can read
 * the question.
 */
export function principalForCase({ id, asker }: Evaluation, { groups }: EvaluationCase): Principal {
  const isAdmin = hasRole(asker, 'admin');
  return {
    ...asker,
    subject: id,
    roles: isAdmin && !groups ? ['admin'] : ['asker'],
    groups: groups?.filter((group) => isAdmin || asker.groups.includes(group)) ?? asker.groups,
  };
}
