export const DECISIONS = ['approve_recovery', 'reject', 'request_more_evidence', 'cancel'] as const;
export type Decision = (typeof DECISIONS)[number];

export const REASON_CODES = [
  'APPROVAL_REQUIRED',
  'UNKNOWN_EFFECT',
  'CONFLICTING_EVIDENCE',
  'BUDGET_SPENT',
  'NO_EVIDENCE',
] as const;
export type ReasonCode = (typeof REASON_CODES)[number];

/** `closed` is without a decision: the asker cancelled, or the tool reported its effect. */
export const HANDOFF_STATUSES = ['open', 'decided', 'closed'] as const;
export type HandoffStatus = (typeof HANDOFF_STATUSES)[number];

export const EFFECT_OUTCOMES = ['happened', 'did_not_happen'] as const;
export type EffectOutcome = (typeof EFFECT_OUTCOMES)[number];

interface HandoffState {
  status: HandoffStatus;
  reasonCode: ReasonCode;
  cancelRequested: boolean;
  /** Whether the reviewer may read every document that the run was shown. */
  seesEverything: boolean;
}

export function allowedDecisions(state: HandoffState): Decision[] {
  const { status, reasonCode, cancelRequested, seesEverything } = state;
  if (status !== 'open') return [];
  if (cancelRequested) return ['cancel'];
  // More evidence cannot settle an effect, and its token is enough to look it up in the tool.
  if (reasonCode === 'UNKNOWN_EFFECT') return ['approve_recovery', 'reject', 'cancel'];
  return DECISIONS.filter((decision) => decision !== 'approve_recovery' || seesEverything);
}
