import type { Span } from '../document-model.js';

/** Replaces each character that a reader never sees. Stored text cannot contain it. */
export const HIDDEN = '\0';

const FENCED =
  /^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?(?<fence>`{3,}(?![^`\n]*`)|~{3,}(?!~))[^]*?(?:^[ \t>]*\k<fence>(?:`*|~*)[ \t]*$|(?![^]))/;
const INLINE = /(?<ticks>`+)(?!`)(?:(?:(?!\n\n)[^]){1,500}?(?<!`)\k<ticks>(?!`))?/;
const ESCAPE = /\\./;

/**
 * Combines patterns into one. It also matches code, with none of their groups, so that callers can
 * skip code.
 */
export function outsideCode(...forms: RegExp[]): RegExp {
  const all = [FENCED, INLINE, ESCAPE, ...forms];
  return new RegExp(all.map((form) => form.source).join('|'), 'gm');
}

/** Fills each span, in order, with one character, so that every offset holds. */
export function masked(text: string, spans: (Span & { fill: string })[]): string {
  const pieces = spans.map(
    ({ start, end, fill }, index) =>
      text.slice(spans[index - 1]?.end ?? 0, start) + fill.repeat(end - start),
  );
  return pieces.join('') + text.slice(spans.at(-1)?.end ?? 0);
}
