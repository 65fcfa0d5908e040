import { sha256 } from '../../common/hashing.js';
import type { Citation } from '../corpus/index.js';
import { fitsReportSchema } from './report-schema.js';
import type { Report } from './report.js';

export class InvalidReport extends Error {}

export type ReportOwner = Pick<Report, 'taskId' | 'runId' | 'corpusVersion'>;

/** The report in `bytes`, if they are what was hashed, fit the schema and belong to `owner`. */
export function openReport(bytes: Buffer, hash: string, owner: ReportOwner): Report {
  if (sha256(bytes) !== hash) throw new InvalidReport('The report does not match its hash.');
  const report = parse(bytes);
  if (!fitsReportSchema(report)) throw new InvalidReport('The report does not fit its schema.');
  for (const field of ['taskId', 'runId', 'corpusVersion'] as const) {
    if (report[field] !== owner[field]) throw new InvalidReport(`The report has another ${field}.`);
  }
  const answered = report.status === 'answered';
  if (answered !== report.claims.length > 0 || answered !== (report.answer !== null)) {
    throw new InvalidReport('A report has an answer and claims if, and only if, it is answered.');
  }
  return report;
}

/** `found` is the stored text between the citation's offsets. */
export function assertResolves(citation: Citation, found: string | undefined): void {
  const { startOffset, endOffset, quote, quoteSha256, chunkId } = citation;
  if (
    found !== quote ||
    [...quote].length !== endOffset - startOffset ||
    sha256(quote) !== quoteSha256
  ) {
    throw new InvalidReport(`The quote from ${chunkId} is not the stored text at its offsets.`);
  }
}

function parse(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    throw new InvalidReport('The report is not JSON.');
  }
}
