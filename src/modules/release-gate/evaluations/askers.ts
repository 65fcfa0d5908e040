import { SYSTEM_ACTOR } from '../../audit/index.js';
import { hasRole, type Principal } from '../../auth/index.js';
import type { EvaluationCase } from '../cases/evaluation-case.js';
import type { Evaluation } from '../entities/evaluation.entity.js';

/** For what the service evaluates unasked, and for checking the runs that it has made. */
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
 * A case may narrow the access of whoever began the evaluation, and never widen it. Its task
 * belongs to the evaluation, so only admins can read its question.
 */
export function askerOf({ id, asker }: Evaluation, { groups }: EvaluationCase): Principal {
  const isAdmin = hasRole(asker, 'admin');
  return {
    ...asker,
    subject: id,
    roles: isAdmin && !groups ? ['admin'] : ['asker'],
    groups: groups?.filter((group) => isAdmin || asker.groups.includes(group)) ?? asker.groups,
  };
}
