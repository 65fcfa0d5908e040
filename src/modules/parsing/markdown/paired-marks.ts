import type { InlineContext, MarkdownConfig } from '@lezer/markdown';

const [ASTERISK, TILDE] = Buffer.from('*~');
const STRONG = { resolve: 'StrongEmphasis', mark: 'EmphasisMark' };
const STRUCK = { resolve: 'Strikethrough' };
const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3001-\u303f\uff00-\uffef]/u;
const PUNCTUATION = /[\p{P}\p{S}]/u;
/** `3~~5`, `3秒~~5秒` and `2**8`. */
const RANGE_OR_POWER = /\d(?: ?[a-z%]{1,2}~~| ?\p{sc=Han}{1,2}~~|~~|\*\*)\d$/iu;
const SPACE = /^\s?$/;

const cjkParagraphs = new WeakMap<InlineContext, boolean>();

/**
 * Whether this extension handles the paragraph's `**`: it must be CJK, with no `***` for the parser
 * to pair.
 */
function pairsOwnAsterisks(context: InlineContext): boolean {
  const { text } = context;
  const pairs = cjkParagraphs.get(context) ?? (CJK.test(text) && !text.includes('***'));
  cjkParagraphs.set(context, pairs);
  return pairs;
}

/**
 * CommonMark's flanking rule, relaxed for text with no spaces, where it would not close
 * `**注意：**网关`.
 */
function flanks(inner: string, outer: string): boolean {
  if (SPACE.test(inner)) return false;
  const isApart = SPACE.test(outer) || PUNCTUATION.test(outer) || CJK.test(inner + outer);
  return isApart || !PUNCTUATION.test(inner);
}

/** `~~struck~~`, and `**bold**` in Chinese, Japanese and Korean. One tilde is a range or a path. */
export const PairedMarks: MarkdownConfig = {
  defineNodes: ['Strikethrough'],
  parseInline: [
    {
      name: 'PairedMark',
      before: 'Emphasis',
      parse(context, next, at) {
        if ((next !== TILDE && next !== ASTERISK) || context.char(at + 1) !== next) return -1;
        if (context.char(at - 1) === next || context.char(at + 2) === next) return -1;
        if (next === ASTERISK && !pairsOwnAsterisks(context)) return -1;
        const [before, after] = [context.slice(at - 1, at), context.slice(at + 2, at + 3)];
        const around = context.slice(Math.max(context.offset, at - 5), at + 3);
        const opens = flanks(after, before) && !RANGE_OR_POWER.test(around);
        const type = next === TILDE ? STRUCK : STRONG;
        return context.addDelimiter(type, at, at + 2, opens, flanks(before, after));
      },
    },
  ],
};
