import { citesOcr, confidenceLevelOf, OCR_NOTE } from '../../common/answers/index.js';
import type { ReportFormat, ReportProposal } from '../planners/index.js';
import type { Evidence } from '../retrieval/index.js';
import { answerMarkdownOf } from './answer/answer-markdown.js';
import { leadsOf } from './answer/leads.js';
import { withSupplements } from './answer/supplements.js';
import type { ReportOwner } from './report-check.js';
import type { Report } from './report.js';
import type { Validation } from './validation/validate-claims.js';

const NOTHING_SUPPORTED = 'No passage in the documents supports an answer.';

export interface ReportInput {
  question: string;
  format: ReportFormat;
  proposal: ReportProposal;
  evidence: Evidence;
  /** What is left of the proposal after validation. */
  validated: Omit<Validation, 'conflicting'>;
  /** Maps each degradation code to the sentence that the report shows for it. */
  degradations: ReadonlyMap<string, string>;
}

/** The answer is made from validated claims alone, so it can say nothing that they do not. */
export function composeReport(owner: ReportOwner, input: ReportInput): Report {
  const { question, format, proposal, evidence, validated, degradations } = input;
  const verdict =
    format === 'claim-check-v1' ? (validated.verdict ?? 'not_enough_evidence') : undefined;
  const claims = verdict ? validated.claims : withSupplements(validated.claims, evidence);
  const answered = claims.length > 0;
  const isScanned = citesOcr(claims);
  const status = answered ? 'answered' : 'no_answer';
  const confidence = Math.round((proposal.confidence ?? evidence.confidence) * 1000) / 1000;
  return {
    schemaVersion: 1,
    ...owner,
    status,
    question,
    answer: answered ? claims.map(({ text }) => text).join('\n') : null,
    answerMarkdown: answered ? answerMarkdownOf(claims, evidence) : null,
    ...(verdict && { verdict }),
    confidence,
    confidenceLevel: confidenceLevelOf({ status, confidence, verdict }),
    reason: answered ? null : (proposal.reason ?? NOTHING_SUPPORTED),
    claims,
    retrievalEvidence: {
      mode: evidence.mode,
      candidateChunkIds: evidence.candidates.map(({ chunkId }) => chunkId),
      selectedChunkIds: evidence.passages.map(({ chunkId }) => chunkId),
    },
    leads: answered && verdict ? [] : leadsOf(claims, evidence),
    degradations: [...degradations.keys()],
    limitations: [
      ...degradations.values(),
      ...validated.limitations,
      ...(isScanned ? [OCR_NOTE] : []),
    ],
  };
}
