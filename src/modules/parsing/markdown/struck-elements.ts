import { firstEndingAfter } from '../../../common/binary-search.js';
import type { Span } from '../document-model.js';
import { isStruck } from '../html/html-tree.js';
import { matchesIn } from '../spans.js';
import { HIDDEN, masked, outsideCode } from './outside-code.js';

const SIGN_OF_STRIKETHROUGH = /<\/(?:del|s|strike)>|line-through/i;
const TAG = outsideCode(/<(?<closes>\/?)(?<name>[A-Za-z][A-Za-z\d]*)(?<rest>\s[^<>]*)?>/);
const EMPTY_LINE = /\n[ \t>]*\n/g;
const LINE_START = /(?:^|\n)[ \t>]*(?:[-*+] +|\d+[.)] +)?$/;

/**
 * Hides what struck-out HTML elements hold. A `<s>` is only a placeholder if it never closes, or
 * opens within a line and does not close in that paragraph.
 */
export function withoutStruckElements(text: string): string {
  if (!SIGN_OF_STRIKETHROUGH.test(text)) return text;
  /** For each name, the opening tags of its open elements, if they are struck out. */
  const open = new Map<string, (Span | undefined)[]>();
  const breaks = matchesIn(text, { start: 0, end: text.length }, EMPTY_LINE);
  const struck: (Span & { fill: string })[] = [];
  for (const { 0: tag, index, groups } of text.matchAll(TAG)) {
    const name = groups?.name?.toLowerCase();
    if (!name || tag.endsWith('/>')) continue;
    const starts = open.get(name) ?? [];
    open.set(name, starts);
    if (!groups?.closes) {
      const style = groups?.rest?.replace(/["']/g, ' ') ?? '';
      starts.push(
        isStruck({ name, attribs: { style } })
          ? { start: index, end: index + tag.length }
          : undefined,
      );
      continue;
    }
    const opening = starts.pop();
    if (!opening) continue;
    let start = opening.end;
    const leavesParagraph = (breaks[firstEndingAfter(breaks, start)]?.start ?? index) < index;
    const before = text.slice(Math.max(0, opening.start - 40), opening.start);
    if (leavesParagraph && !LINE_START.test(before)) continue;
    while ((struck.at(-1)?.end ?? -1) >= start) start = Math.min(start, struck.pop()?.start ?? 0);
    struck.push({ start, end: index, fill: HIDDEN });
  }
  return masked(text, struck);
}
