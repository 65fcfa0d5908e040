import { defineTopic } from '../../outbox/index.js';

/**
 * Asks for an evaluation's next step. Each evaluation has one such message at a time, queued behind
 * the runs that it waits for.
 */
export const ADVANCE_EVALUATION = defineTopic<{ evaluationId: string }>(
  'evaluation.advance',
  'evaluations',
);

/** One of the evaluations behind this decision has its verdict. */
export const EVIDENCE_READY = defineTopic<{ decisionId: string }>('release.evidence-ready');
