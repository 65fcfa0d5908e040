import { type CitedSpan, linkOf } from '../../../src/common/answers/sources.js';

type Quoted = Pick<CitedSpan, 'url'> & { quote: string; page?: number | null };

/** Shorter text is likely to be found somewhere else on the page first. */
const MIN_SENTENCE_BYTES = 14;
const MAX_FRAGMENT_LENGTH = 4000;
/** A line this long in prose was wrapped by its author's editor, and its paragraph goes on. */
const WRAPPED_LENGTH = 50;

const FENCE = /^\s*(```|~~~)/;
const BLOCK_MARK = /^\s*(?:(?:>|[-*+](?=\s)|\d+[.)](?=\s)|#{1,6}(?=\s)|:(?=\s))\s*)+/;
const NOT_SHOWN = /^\s*(?:[-=~|:\s]*$|(?:!!!|\?\?\?|:::|===|\.\. ))/;
const CODE_SPAN = /(?::[\w:]+:)?(`+)(.+?)\1_{0,2}/g;

/**
 * The address of quotes from one place, with a text fragment for each sentence. A browser highlights
 * those that it finds, and goes to the section's anchor if the page has none of them.
 */
export function quoteLink(quotes: Quoted[]): string | null {
  const link = quotes[0] ? linkOf(quotes[0]) : null;
  if (!link || quotes[0]?.page) return link;
  const sentences = quotes
    .flatMap(({ quote }) => visibleLines(quote))
    .flatMap((line) => line.split(/(?<=[.!?])\s+|(?<=[。！？])/))
    .filter((sentence) => new Blob([sentence]).size >= MIN_SENTENCE_BYTES);
  let fragment = '';
  for (const sentence of new Set(sentences)) {
    const directive = `text=${encodeURIComponent(sentence).replaceAll('-', '%2D')}`;
    if (fragment.length + directive.length > MAX_FRAGMENT_LENGTH) break;
    fragment += (fragment ? '&' : ':~:') + directive;
  }
  return link + (fragment && !link.includes('#') ? '#' : '') + fragment;
}

/** A quote is the source of its page. This is what the page shows: a line for each block or cell. */
export function visibleLines(quote: string): string[] {
  const lines: { text: string; isCode: boolean }[] = [];
  let isCode = false;
  let continuesParagraph = false;
  for (const line of quote.split('\n')) {
    const last = lines.at(-1);
    const isShown: boolean = !FENCE.test(line) && (isCode || !NOT_SHOWN.test(line));
    const isRow = !isCode && /^\s*\||\s\|\s/.test(line.replace(CODE_SPAN, ''));
    if (!isShown) isCode = isCode !== FENCE.test(line);
    else if (isRow) lines.push(...line.split(/(?<!\\)\|/).map((text) => ({ text, isCode })));
    else if (continuesParagraph && last && !BLOCK_MARK.test(line)) last.text += ` ${line.trim()}`;
    else lines.push({ text: isCode ? line : line.replace(BLOCK_MARK, ''), isCode });
    continuesParagraph =
      isShown && !isCode && !isRow && !/^#/.test(line) && line.length >= WRAPPED_LENGTH;
  }
  return lines.map((it) => (it.isCode ? it.text : withoutMarks(it.text)).trim()).filter(Boolean);
}

/** What stands in a code span is escaped first, so that no later step takes it for a mark. */
function withoutMarks(text: string): string {
  return text
    .replace(CODE_SPAN, (_, _ticks, code: string) => code.trim().replace(/[\\*_[<]/g, '\\$&'))
    .replace(/!\[[^[\]]*\]\([^()]*\)/g, '')
    .replace(/(?<!\\)\[((?:\\.|[^\\[\]])+)\](?:\((?:[^()]|\([^()]*\))*\)|\[[^[\]]*\])/g, '$1')
    .replace(/(?<!\\)<\/?(?:a|b|i|em|strong|code|kbd|span|sup|sub)\b[^<>]*>/g, '')
    .replace(/(?<!\\)(\*{1,3})([^\s*](?:\\\*|[^*])*?)(?<![\s\\])\1/g, '$2')
    .replace(/(?<![\w\\])(_{1,2})([^\s_][^_]*?)\1(?!\w)/g, '$2')
    .replace(/\\([^\w\s]|_)/g, '$1');
}
