import type { Markup, Span } from '../../documents/document-model.js';
import { matchesIn } from '../spans.js';

/**
 * One pattern from several forms of inline syntax. Each form captures the text that a reader
 * sees, if any, and bounds its repeats so that unclosed syntax costs linear time.
 */
export function inlineSyntax(...forms: RegExp[]): RegExp {
  return new RegExp(forms.map((form) => form.source).join('|'), 'dgu');
}

export function patternMarkup(text: string, span: Span, syntax: RegExp): Markup[] {
  return matchesIn(text, span, syntax).flatMap(({ start, end, match }) => {
    const [from, to] = match.indices?.slice(1).find(Boolean) ?? [match.index, match.index];
    return [
      { start, end: span.start + from, shown: '' },
      { start: span.start + to, end, shown: '' },
    ].filter((mark) => mark.start < mark.end);
  });
}
