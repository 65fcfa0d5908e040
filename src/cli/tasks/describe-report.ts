import { describeLabels } from '../../client/labels.js';
import {
  blocksOf,
  CONFIDENCE_WORDS,
  confidenceLevelOf,
  sourcesOf,
} from '../../common/answers/index.js';
import type { Schema } from '../client/index.js';
import { oneLine, shortened, style } from '../output/index.js';
import { describeAnswer } from './describe-answer.js';

const MAX_QUOTE_CHARACTERS = 240;

/** The answer, how sure it is, its numbered sources and other sections; or that there is none. */
export function describeReport(report: Schema<'Report'>): string {
  const sections = report.status === 'answered' ? answer(report) : noAnswer(report);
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

function answer(report: Schema<'Report'>): string[] {
  const level = confidenceLevelOf(report);
  const words = level && CONFIDENCE_WORDS[level];
  const confidence = words ? `${words.name}. ${words.advice ?? ''}`.trim() : '';
  const body = describeAnswer(blocksOf(report));
  // A quote of several blocks has just been shown, and is unreadable on one line.
  const sources = sourcesOf(report.claims).flatMap((citation, at) =>
    passage(style.green(`[${at + 1}]`), citation, !citation.quote.includes('\n\n')),
  );
  return [
    confidence && (level === 'closest_match' ? style.yellow : style.dim)(confidence),
    body,
    listed('Sources', sources),
    listed(
      'Other sections',
      report.leads.flatMap((lead) => passage('  -', lead, false)),
    ),
  ];
}

function noAnswer({ leads }: Schema<'Report'>): string[] {
  return [
    style.yellow('No answer was found in the documents.'),
    listed(
      'Closest passages, which may not answer it',
      leads.flatMap((lead) => passage('  -', lead, true)),
    ),
  ];
}

function listed(heading: string, lines: string[]): string {
  return lines.length > 0 ? [style.bold(heading), ...lines].join('\n') : '';
}

function passage(marker: string, citation: Schema<'Citation'>, withQuote: boolean): string[] {
  const origin = [citation.scope, describeLabels(citation.labels)].filter(Boolean).join(', ');
  return [
    `${marker} ${describeSource(citation)}  ${style.dim(`(${oneLine(origin)})`)}`,
    ...(withQuote ? [`    “${shortened(citation.quote, MAX_QUOTE_CHARACTERS)}”`] : []),
    ...(citation.url ? [`    ${oneLine(citation.url)}`] : []),
  ];
}
