import type { Markup, Span } from '../document-model.js';
import { renderedBlock } from '../rendering.js';
import { CALLOUT_LABEL, ENTRY, looksLikeName } from '../text-patterns.js';
import { between, isHidden, matchesIn } from '../spans.js';

interface ParagraphLine extends Span {
  markup: Markup[];
  role: 'term' | 'definition' | 'text';
  anchor?: string;
}

export const NAMED_ANCHOR = /<a +(?:name|id)=["']([^"'<>]+)["']/;
const EMPHASISED_LINE = /^(?:\*\*[^*]+\*\*|__[^_]+__|`[^`]+`|\[![A-Z]+\])\s*$/i;
const FORCED_BREAK = /(?: {2}|\\|<\/a>)$/;
const MAX_NAME_SOURCE_LENGTH = 1000;
const DEFINITION_MARK = /^: +/;

/**
 * Splits a paragraph where its author ended a line on purpose. Converters write a definition
 * list that way: the term, a hard break, and its text.
 */
export function paragraphLines(text: string, span: Span, markup: Markup[]): ParagraphLine[] {
  const cuts = deliberateBreaks(text, span);
  let next = 0;
  const parts = between(text, span, cuts).map((line, index): ParagraphLine => {
    const own: Markup[] = [];
    for (let mark = markup[next]; mark && mark.start < line.end; mark = markup[++next]) {
      const [start, end] = [Math.max(mark.start, line.start), Math.min(mark.end, line.end)];
      if (start < end) own.push({ start, end, shown: start === mark.start ? mark.shown : '' });
      // What is hidden may go on in the next line.
      if (mark.end > line.end) break;
    }
    const role = cuts[index - 1]?.defines ? 'definition' : 'text';
    return { start: line.start, end: line.end, markup: own, role };
  });
  const lines = parts.filter((line, index) => index === 0 || !isHidden(line));
  const [first, second] = lines;
  if (!first) return lines;
  const name =
    first.end - first.start < MAX_NAME_SOURCE_LENGTH ? renderedBlock(text, first) : undefined;
  if (name === '' || isHidden(first) || CALLOUT_LABEL.test(name ?? '')) return lines.slice(1);
  if (!second) return lines;
  const isEntry = ENTRY.test(name ?? '') && ENTRY.test(sourceOf(text, second));
  const isField =
    isEntry || (/: |：/.test(name ?? '') && !EMPHASISED_LINE.test(sourceOf(text, first)));
  if (second.role === 'definition' || (looksLikeName(name ?? '') && !isField)) {
    first.role = 'term';
    first.anchor = NAMED_ANCHOR.exec(sourceOf(text, first))?.[1];
  }
  return lines;
}

function deliberateBreaks(text: string, span: Span): (Span & { defines: boolean })[] {
  let lineStart = span.start;
  return matchesIn(text, span, /\n[ \t>]*/g).flatMap(({ start, end }) => {
    const line = text.slice(lineStart, start);
    const opens = lineStart === span.start;
    const following = text.slice(end, Math.min(end + 80, span.end));
    lineStart = end;
    const mark = DEFINITION_MARK.exec(following)?.[0];
    if (mark) return { start, end: end + mark.length, defines: true };
    if (ENTRY.test(line) && ENTRY.test(following)) return { start, end, defines: false };
    const runsOn = /^\p{Ll}/u.test(following) || /[,，、]$/.test(line.trimEnd());
    const labelled = opens && EMPHASISED_LINE.test(line);
    const forced = FORCED_BREAK.test(line);
    if (runsOn ? !(labelled && forced) : !(labelled || forced)) return [];
    return { start: line.endsWith('\\') ? start - 1 : start, end, defines: false };
  });
}

function sourceOf(text: string, span: Span): string {
  return text.slice(span.start, span.end);
}
