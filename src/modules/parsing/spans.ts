import { firstEndingAfter } from '../../common/binary-search.js';
import type { Markup, Span } from './document-model.js';

export function trimmed(text: string, { start, end }: Span): Span {
  const source = text.slice(start, end);
  const first = start + source.length - source.trimStart().length;
  return { start: first, end: first + source.trim().length };
}

/** The trimmed stretches of a span that lie between the given cuts, with empty ones kept. */
export function between(text: string, span: Span, cuts: Span[]): Span[] {
  return [...cuts, { start: span.end }].map((cut, index) =>
    trimmed(text, { start: cuts[index - 1]?.end ?? span.start, end: cut.start }),
  );
}

export function matchesIn(text: string, span: Span, pattern: RegExp) {
  return Array.from(text.slice(span.start, span.end).matchAll(pattern), (match) => {
    const start = span.start + match.index;
    return { start, end: start + match[0].length, match };
  });
}

/** Both kinds of markup in order. Where two marks overlap, that of `first` stays. */
export function mergedMarkup(first: Markup[], second: Markup[]): Markup[] {
  const isClear = ({ start, end }: Span) =>
    (first[firstEndingAfter(first, start)]?.start ?? Infinity) >= end;
  return [...first, ...second.filter(isClear)].sort((a, b) => a.start - b.start);
}

/** Whether a span is all markup that shows nothing, as struck-out text is. */
export function isHidden({ start, end, markup }: Span & { markup: Markup[] }): boolean {
  const hidden = markup.reduce((sum, mark) => sum + (mark.shown ? 0 : mark.end - mark.start), 0);
  return hidden === end - start;
}

/** A table row that reads `a | b`, whatever stands between its cells in the source. */
export function rowOf<Cell extends Span>(cells: Cell[], markupOf: (cell: Cell) => Markup[]) {
  const filled = cells
    .filter((cell) => cell.start < cell.end)
    .map((cell) => ({ start: cell.start, end: cell.end, markup: markupOf(cell) }))
    .filter((cell) => !isHidden(cell));
  const start = filled[0]?.start ?? 0;
  const end = filled.at(-1)?.end ?? 0;
  const markup = filled.flatMap((cell, index) => {
    const next = filled[index + 1];
    const divider = next ? [{ start: cell.end, end: next.start, shown: ' | ' }] : [];
    return [...cell.markup, ...divider];
  });
  const inside = (offset: number) => Math.min(Math.max(offset, start), end);
  return {
    start,
    end,
    markup,
    cells: cells.map((cell) => ({ start: inside(cell.start), end: inside(cell.end) })),
  };
}
