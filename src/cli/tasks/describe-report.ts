import { describeLabels } from '../../client/labels.js';
import {
  blocksOf,
  CONFIDENCE_WORDS,
  confidenceLevelOf,
  sourcesOf,
} from '../../common/answers/index.js';
import type { Schema } from '../client/index.js';
import { oneLine, truncate, style } from '../output/index.js';
import { describeAnswer } from './describe-answer.js';

const MAX_QUOTE_CHARACTERS = 240;

/** The answer, how sure it is, its numbered sources and other sections; or that there is none. */
export function describeReport(report: Schema<'Report'>): string {
  const sections =
    report.status === 'answered' ? describeAnswered(report) : describeNoAnswer(report);
  const notes = report.limitations.map((note) => style.dim(`Note: ${oneLine(note)}`));
  return [...sections, notes.join('\n')].filter(Boolean).join('\n\n');
}

/** `guide/retries.md:31-32  Title › Heading`, whose start an editor's terminal can open. */
export function describeSource(citation: Schema<'Citation'>): string {
  const { documentId, startLine, endLine, page, title, headings } = citation;
  const lines = startLine === endLine ? `:${startLine}` : `:${startLine}-${endLine}`;
  const trail = oneLine([...new Set([title, ...headings])].filter(Boolean).join(' › '));
  const ocr = citation.ocr ? style.yellow(', read by OCR') : '';
  return `${oneLine(documentId)}${page === null ? lines : `, page ${page}`}${ocr}  ${style.dim(trail)}`;
}

function describeAnswered(report: Schema<'Report'>): string[] {
  const level = confidenceLevelOf(report);
  const words = level && CONFIDENCE_WORDS[level];
  const confidence = words ? `${words.name}. ${words.advice ?? ''}`.trim() : '';
  const body = describeAnswer(blocksOf(report));
  // A quote of several blocks has just been shown, and is unreadable on one line.
  const sources = sourcesOf(report.claims).flatMap((citation, index) =>
    describePassage(style.green(`[${index + 1}]`), citation, !citation.quote.includes('\n\n')),
  );
  return [
    confidence && (level === 'closest_match' ? style.yellow : style.dim)(confidence),
    body,
    section('Sources', sources),
    section(
      'Other sections',
      report.leads.flatMap((lead) => describePassage('  -', lead, false)),
    ),
  ];
}

function describeNoAnswer({ leads }: Schema<'Report'>): string[] {
  return [
    style.yellow('No answer was found in the documents.'),
    section(
      'Closest passages, which may not answer it',
      leads.flatMap((lead) => describePassage('  -', lead, true)),
    ),
  ];
}

function section(heading: string, lines: string[]): string {
  return lines.length > 0 ? [style.bold(heading), ...lines].join('\n') : '';
}

function describePassage(
  marker: string,
  citation: Schema<'Citation'>,
  withQuote: boolean,
): string[] {
  const origin = [citation.scope, describeLabels(citation.labels)].filter(Boolean).join(', ');
  return [
    `${marker} ${describeSource(citation)}  ${style.dim(`(${oneLine(origin)})`)}`,
    ...(withQuote ? [`    “${truncate(citation.quote, MAX_QUOTE_CHARACTERS)}”`] : []),
    ...(citation.url ? [`    ${oneLine(citation.url)}`] : []),
  ];
}
