import { type ChatFunction, fieldsOf, parseJson, storable } from '../../models/index.js';
import type { ProposedClaim, ReportFormat, ReportProposal } from '../planner.js';
import { rearmed } from './prompt-data.js';

export const SUBMIT_REPORT = 'submit_report';

const VERDICTS = ['supported', 'contradicted', 'not_enough_evidence'] as const;

const CLAIMS = {
  type: 'array',
  items: {
    type: 'object',
    properties: {
      text: { type: 'string', description: 'One sentence.' },
      quotes: {
        type: 'array',
        items: { type: 'string' },
        description: 'Exact text from the passages that proves it.',
      },
    },
    required: ['text', 'quotes'],
  },
};

export function submitReportFor(format: ReportFormat): ChatFunction {
  const verdict = { type: 'string', enum: VERDICTS };
  const properties = format === 'claim-check-v1' ? { claims: CLAIMS, verdict } : { claims: CLAIMS };
  return {
    name: SUBMIT_REPORT,
    description: 'Ends the work with a report. No claims means that the documents hold no answer.',
    parameters: { type: 'object', properties, required: Object.keys(properties) },
  };
}

/** Null if it is no report. Only text is taken: any id or offset that a model adds is ignored. */
export function readReport(input: unknown, format: ReportFormat): ReportProposal | null {
  const fields = fieldsOf(input);
  // Small models often encode a nested list a second time.
  const listed =
    typeof fields.claims === 'string' ? storable(parseJson(fields.claims)) : fields.claims;
  if (!Array.isArray(listed)) return null;
  const claims = listed.flatMap(readClaim);
  if (claims.length === 0 && listed.length > 0) return null;
  if (format !== 'claim-check-v1') return { kind: 'report', claims };

  const verdict = VERDICTS.find((known) => known === fields.verdict);
  if (claims.length === 0 || verdict === 'not_enough_evidence') {
    return { kind: 'report', claims: [], verdict: 'not_enough_evidence' };
  }
  return verdict ? { kind: 'report', claims, verdict } : null;
}

function readClaim(claim: unknown): ProposedClaim[] {
  const { text, quotes } = fieldsOf(claim);
  if (typeof text !== 'string') return [];
  const texts = [quotes].flat().filter((quote) => typeof quote === 'string');
  return [{ text: rearmed(text), quotes: texts.map((quote) => ({ text: rearmed(quote) })) }];
}
