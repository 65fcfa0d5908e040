import { cite } from '../corpus/index.js';
import type { ReportFormat, ReportProposal } from '../planners/index.js';
import type { Evidence } from '../retrieval/index.js';
import type { ReportOwner } from './report-check.js';
import type { Report } from './report.js';
import type { Validation } from './validation/validate-claims.js';

const MAX_LEADS = 3;
const NOTHING_SUPPORTED = 'No passage in the documents supports an answer.';

export interface Findings {
  question: string;
  format: ReportFormat;
  proposal: ReportProposal;
  evidence: Evidence;
  /** What is left of the proposal after validation. */
  validated: Omit<Validation, 'conflicting'>;
  /** By code, each with its sentence for people. */
  degradations: ReadonlyMap<string, string>;
}

/** The answer is made from validated claims alone, so it can say nothing that they do not. */
export function composeReport(owner: ReportOwner, findings: Findings): Report {
  const { question, format, proposal, evidence, validated, degradations } = findings;
  const { claims } = validated;
  const answered = claims.length > 0;
  return {
    schemaVersion: 1,
    ...owner,
    status: answered ? 'answered' : 'no_answer',
    question,
    answer: answered ? claims.map(({ text }) => text).join('\n') : null,
    ...(format === 'claim-check-v1' && { verdict: validated.verdict ?? 'not_enough_evidence' }),
    confidence: Math.round((proposal.confidence ?? evidence.confidence) * 1000) / 1000,
    reason: answered ? null : (proposal.reason ?? NOTHING_SUPPORTED),
    claims,
    retrievalEvidence: {
      mode: evidence.mode,
      candidateChunkIds: evidence.candidates.map(({ chunkId }) => chunkId),
      selectedChunkIds: evidence.passages.map(({ chunkId }) => chunkId),
    },
    leads: answered
      ? []
      : evidence.spans.slice(0, MAX_LEADS).map(({ document, span }) => cite(document, span)),
    degradations: [...degradations.keys()],
    limitations: [...degradations.values(), ...validated.limitations],
  };
}
