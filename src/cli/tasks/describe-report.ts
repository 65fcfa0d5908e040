import type { Schema } from '../client/index.js';
import { oneLine, shortened, style } from '../output/index.js';

const MAX_QUOTE_CHARACTERS = 240;

/** The claims with their footnotes, then the numbered sources; or why there is no answer. */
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
  return `${oneLine(documentId)}${page === null ? lines : `, page ${page}`}  ${style.dim(trail)}`;
}

function answer({ claims }: Schema<'Report'>): string[] {
  const sources = [
    ...new Map(claims.flatMap(({ citations }) => citations).map((c) => [spanOf(c), c])).values(),
  ];
  const footnote = (citation: Schema<'Citation'>) =>
    style.green(`[${sources.findIndex((source) => spanOf(source) === spanOf(citation)) + 1}]`);
  return [
    claims.map(({ text, citations }) => `${text} ${citations.map(footnote).join('')}`).join('\n'),
    [style.bold('Sources'), ...passages(sources, footnote)].join('\n'),
  ];
}

function noAnswer({ leads }: Schema<'Report'>): string[] {
  const heading = style.bold('Closest passages, which may not answer it');
  return [
    style.yellow('The documents hold no answer to this.'),
    leads.length > 0 ? [heading, ...passages(leads, () => '  -')].join('\n') : '',
  ];
}

function passages(
  citations: Schema<'Citation'>[],
  marker: (citation: Schema<'Citation'>) => string,
): string[] {
  const namesScope = new Set(citations.map(({ scope }) => scope)).size > 1;
  return citations.flatMap((citation) => [
    `${marker(citation)} ${namesScope ? `${citation.scope}: ` : ''}${describeSource(citation)}`,
    `    “${shortened(citation.quote, MAX_QUOTE_CHARACTERS)}”`,
    ...(citation.url ? [`    ${oneLine(citation.url)}`] : []),
  ]);
}

function spanOf({ scope, documentId, startOffset, endOffset }: Schema<'Citation'>): string {
  return JSON.stringify([scope, documentId, startOffset, endOffset]);
}
