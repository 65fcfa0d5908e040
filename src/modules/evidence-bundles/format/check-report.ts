import { matchesClaims } from '../../../common/answers/index.js';
import { sha256 } from '../../../common/hashing.js';
import { assertThat } from './bundle-fault.js';
import { type BundleFiles, fileAt, textAt } from './bundle-files.js';
import { documentPath, PAYLOAD } from './payload.js';
import { type CitationRecord, readReport, type ReportRecord, type TaskRecord } from './records.js';

/**
 * Checks the report and its citations against the task. Returns null for a task that ended without
 * a report.
 */
export function checkReport(
  files: BundleFiles,
  task: TaskRecord,
  question: string,
): ReportRecord | null {
  const answered = task.status === 'completed';
  if (!answered && task.status !== 'no_answer') {
    assertThat(
      !files.has(PAYLOAD.report),
      'REPORT_MISMATCH',
      `A task that is ${task.status} has no report.`,
    );
    return null;
  }
  assertThat(
    sha256(fileAt(files, PAYLOAD.report)) === task.reportSha256,
    'REPORT_MISMATCH',
    `${PAYLOAD.report} is not the report that the task ended with.`,
  );
  const report = readReport(files);
  const expected = { ...task, question, status: answered ? 'answered' : 'no_answer' };
  for (const field of ['taskId', 'runId', 'corpusVersion', 'question', 'status'] as const)
    assertThat(
      report[field] === expected[field],
      'REPORT_MISMATCH',
      `The report has another ${field} than the task.`,
    );
  assertThat(
    answered === report.claims.length > 0 && answered === (report.answer !== null),
    'REPORT_MISMATCH',
    'A report has an answer and claims if, and only if, it is answered.',
  );
  assertThat(
    report.claims.every(({ citations }) => citations.length > 0),
    'REPORT_MISMATCH',
    'A claim has no citation.',
  );
  const { answerMarkdown = null, claims } = report;
  assertThat(
    answerMarkdown === null ||
      (typeof answerMarkdown === 'string' && matchesClaims(answerMarkdown, claims)),
    'REPORT_MISMATCH',
    'The Markdown of the answer does not say just what its claims do.',
  );
  for (const [name, citation] of citationsIn(report)) {
    const place = `${name}, from ${citation.documentId},`;
    const searched = task.corpora.some(({ scope }) => scope === citation.scope);
    assertThat(
      searched,
      'CITATION_MISMATCH',
      `${place} is from a scope that the task did not search.`,
    );
    checkQuote(place, citation, textAt(files, documentPath(citation.documentVersion)));
  }
  return report;
}

/**
 * Returns a report's citations and leads, keyed by the label that an error message uses for each.
 */
export function citationsIn({ claims, leads }: ReportRecord): Map<string, CitationRecord> {
  return new Map([
    ...claims.flatMap(({ citations }, claim) =>
      citations.map((cited, at) => [`Citation ${at + 1} of claim ${claim + 1}`, cited] as const),
    ),
    ...leads.map((lead, at) => [`Lead ${at + 1}`, lead] as const),
  ]);
}

function checkQuote(place: string, citation: CitationRecord, text: string): void {
  const { startOffset, endOffset, quote, quoteSha256, prefix, suffix } = citation;
  const [start, end] = [indexAt(text, startOffset), indexAt(text, endOffset)];
  assertThat(
    end <= text.length && text.slice(start, end) === quote,
    'CITATION_MISMATCH',
    `${place} is not the text at its offsets.`,
  );
  assertThat(
    sha256(quote) === quoteSha256,
    'CITATION_MISMATCH',
    `${place} does not match its hash.`,
  );
  assertThat(
    text.endsWith(prefix, start) && text.startsWith(suffix, end),
    'CITATION_MISMATCH',
    `${place} has other text around it than it says.`,
  );
}

/** Converts an offset in code points to an index in UTF-16 units. */
function indexAt(text: string, offset: number): number {
  let index = offset;
  for (const pair of text.matchAll(/[\u{10000}-\u{10FFFF}]/gu)) {
    if (pair.index >= index) break;
    index += 1;
  }
  return index;
}
