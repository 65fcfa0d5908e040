import type { Schema } from '../client/index.js';
import { fields, table } from '../output/index.js';

export function describeDecision(decision: Schema<'ReleaseDecision'>): string {
  const { decisionId, releaseId, status, reasons, stages, comparisons, freezeOverride } = decision;
  const evidence = stages.flatMap((stage) =>
    stage.status === 'failed' ? stage.evaluationIds : [],
  );
  return [
    table(stages, {
      STAGE: (stage) => stage.name,
      STATUS: (stage) => stage.status,
      SUMMARY: (stage) => stage.summary,
    }),
    comparisons.length > 0 &&
      table(comparisons, {
        DIMENSION: (row) => row.dimension,
        ON: (row) => row.source,
        MODE: (row) => row.mode,
        MEASURE: (row) => row.measure,
        ACTIVE: (row) => row.baseline,
        CANDIDATE: (row) => row.candidate,
        VERDICT: (row) => row.verdict,
      }),
    fields({
      decision: decisionId,
      release: releaseId,
      status,
      reasons: reasons.length > 0 ? reasons : null,
      'freeze override': freezeOverride,
    }),
    [...new Set(evidence)].map((id) => `For its cases: footnote evaluation show ${id}`).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
