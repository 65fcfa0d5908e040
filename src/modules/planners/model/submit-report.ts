import { fieldsOf, itemsOf, parseJson, storable } from '../../../common/untrusted-json.js';
import type { ChatFunction } from '../../models/index.js';
import type { ProposedClaim, ReportFormat, ReportProposal } from '../planner.js';
import { unescapeControlTokens } from '../../models/index.js';

export const SUBMIT_REPORT = 'submit_report';

const VERDICTS = ['supported', 'contradicted', 'not_enough_evidence'] as const;

/** The validator's work grows with these, and a model that loops would otherwise fill a megabyte. */
const MOST = { claims: 20, quotes: 8, characters: 4000 };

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
  // Servers send empty arguments when they fail to parse a call. "No answer" is an empty list.
  if (!Array.isArray(input) && Object.keys(fields).length === 0) return null;
  // Small models often encode a nested list a second time.
  const given =
    typeof fields.claims === 'string' ? storable(parseJson(fields.claims)) : fields.claims;
  const isEmpty = given === null || Object.keys(fields).every((key) => key === 'verdict');
  const listed = isEmpty ? itemsOf(input) : [given].flat();
  const claims = listed.slice(0, MOST.claims).flatMap(readClaim);
  if (claims.length === 0 && listed.length > 0) return null;
  if (format !== 'claim-check-v1') return { kind: 'report', claims };

  const verdict = VERDICTS.find((known) => known === textOf(fields.verdict)[0]?.toLowerCase());
  if (claims.length === 0 || verdict === 'not_enough_evidence') {
    return { kind: 'report', claims: [], verdict: 'not_enough_evidence' };
  }
  return verdict ? { kind: 'report', claims, verdict } : null;
}

function readClaim(claim: unknown): ProposedClaim[] {
  const fields = fieldsOf(claim);
  const [text] = textOf(fields.text ?? fields.claim);
  if (text === undefined) return [];
  const quotes = [fields.quotes ?? fields.quote]
    .flat()
    .slice(0, MOST.quotes)
    .flatMap((quote) => textOf(fieldsOf(quote).text ?? fieldsOf(quote).quote ?? quote));
  return [{ text, quotes: quotes.map((quote) => ({ text: quote })) }];
}

function textOf(value: unknown): string[] {
  return typeof value === 'string' ? [unescapeControlTokens(value.slice(0, MOST.characters))] : [];
}
