import type { Span } from '../../documents/document-model.js';
import { isStruck } from '../html/html-tree.js';
import { HIDDEN, masked, outsideCode } from './outside-code.js';

const SIGN_OF_ONE = /<\/(?:del|s|strike)>|line-through/i;
const TAG = outsideCode(/<(?<closes>\/?)(?<name>[A-Za-z][A-Za-z\d]*)(?<rest>\s[^<>]*)?>/);

/** Hides what struck-out HTML elements hold. A `<s>` that never closes is only a placeholder. */
export function withoutStruckElements(text: string): string {
  if (!SIGN_OF_ONE.test(text)) return text;
  /** For each name, where the content of its open elements starts, if they are struck out. */
  const open = new Map<string, (number | undefined)[]>();
  const struck: (Span & { fill: string })[] = [];
  for (const { 0: tag, index, groups } of text.matchAll(TAG)) {
    const name = groups?.name?.toLowerCase();
    if (!name || tag.endsWith('/>')) continue;
    const starts = open.get(name) ?? [];
    open.set(name, starts);
    if (!groups?.closes) {
      const style = groups?.rest?.replace(/["']/g, ' ') ?? '';
      starts.push(isStruck({ name, attribs: { style } }) ? index + tag.length : undefined);
      continue;
    }
    let start = starts.pop();
    if (start === undefined) continue;
    while ((struck.at(-1)?.end ?? -1) >= start) start = Math.min(start, struck.pop()?.start ?? 0);
    struck.push({ start, end: index, fill: HIDDEN });
  }
  return masked(text, struck);
}
