import type { Schema } from '../client/index.js';
import { fields } from '../output/index.js';

export function describeHandoff(handoff: Schema<'Handoff'>): string {
  const { handoffId, stateVersion, pendingAction, allowedDecisions } = handoff;
  const summary = fields({
    handoff: handoffId,
    task: handoff.taskId,
    status: handoff.status,
    reason: handoff.reasonCode,
    question: handoff.userGoal,
    'asked by': handoff.subject,
    evidence: [...new Set(handoff.trustedEvidenceRefs.map(({ documentId }) => documentId))],
    tool: pendingAction?.tool,
    'unknown effect': handoff.unknownEffects[0]?.token,
    withheld: handoff.withheld ? 'the task saw a document that you may not read' : null,
    due: handoff.expiresAt,
    decision: handoff.decision && `${handoff.decision}, by ${handoff.decidedBy ?? ''}`,
    comment: handoff.comment,
  });
  const input = pendingAction?.input ? JSON.stringify(pendingAction.input, null, 2) : null;
  const next =
    allowedDecisions.length > 0 &&
    `footnote handoff decide ${handoffId} <${allowedDecisions.join('|')}> --expected-version ${stateVersion}`;
  return [summary, input, next].filter(Boolean).join('\n\n');
}
