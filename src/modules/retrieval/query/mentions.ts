import { HAN, type TermKind, visitTerms, wordPairs, wordTerm } from '../analysis/analyser.js';
import { CHINESE_FILLERS, FILLERS, GRAMMAR, QUESTION_PHRASES } from './fillers.js';

/**
 * Beyond the analyser's kinds: `joined` is two neighbouring words read as one name, `straddle` is a
 * pair of characters from two different words, `lone` is a character that is a word by itself, and
 * `measure` is the `long` of "how long".
 */
export type ConceptKind =
  TermKind | 'filler' | 'number' | 'joined' | 'straddle' | 'grammar' | 'lone' | 'measure';

/** One distinct term of a question. */
export interface Mention {
  term: string;
  kind: ConceptKind;
  written: string;
  /** It is written as the name of something, so a manual that covers it would hold it. */
  isName: boolean;
  /** The question up to it, in lower case. */
  before: string;
  after: string;
}

const IDENTIFIER =
  /^--?[a-z]{2}|[a-z]_|_[a-z]|[A-Z]_[A-Z]|[a-z][A-Z]|^[a-zA-Z].*\d|^[a-zA-Z]{2,}\.[a-zA-Z]{2}/;
const MEASURE = /(?<=\bhow )(?:big|large|long|often|far|fast|old|many|much|soon)\b/g;
const chineseWords = new Intl.Segmenter('zh', { granularity: 'word' });

export function mentionsOf(question: string): Mention[] {
  const text = question.normalize('NFKC').replace(QUESTION_PHRASES, ' ');
  const lower = text.toLowerCase();
  const isChinese = HAN.test(text);
  const words = isChinese ? Array.from(chineseWords.segment(text), ({ segment }) => segment) : [];
  const measures = new Set(lower.match(MEASURE));
  const mentions = new Map<string, Mention>();
  let at = 0;
  const add = (term: string, kind: ConceptKind, written: string, isName = false) => {
    if (mentions.has(term)) return;
    const shown = HAN.test(term) ? term : written.toLowerCase();
    const found = lower.indexOf(shown, Math.max(0, at - 1));
    at = found < 0 ? Math.max(0, lower.indexOf(shown)) : found;
    const [before, after] = [lower.slice(0, at), lower.slice(at + shown.length)];
    mentions.set(term, { term, kind, written, isName, before, after });
  };

  visitTerms(text, (term, kind, written) => {
    const isName =
      kind !== 'part' &&
      !HAN.test(term) &&
      looksLikeName(written, text, isChinese) &&
      term === wordTerm(written);
    add(
      term,
      measures.has(written) ? 'measure' : refine(term, kind, written, words),
      written,
      isName,
    );
  });
  for (const [first, second] of wordPairs(text)) {
    // As in `keepAlive`, which is stemmed, and in `keep_alive`, which is not.
    add(wordTerm(first + second), 'joined', `${first} ${second}`);
    add(first + second, 'joined', `${first} ${second}`);
  }
  return [...mentions.values()];
}

function refine(term: string, kind: TermKind, written: string, words: string[]): ConceptKind {
  if (kind === 'character') {
    if (GRAMMAR.test(term)) return 'grammar';
    return words.includes(term) ? 'lone' : kind;
  }
  if (kind === 'pair') {
    if (CHINESE_FILLERS.has(term)) return 'filler';
    if (words.some((word) => word.includes(term))) return kind;
    return GRAMMAR.test(term) ? 'grammar' : 'straddle';
  }
  if (kind !== 'word') return kind;
  if (/^\d+$/.test(term)) return 'number';
  return FILLERS.has(term) && written !== written.toUpperCase() ? 'filler' : kind;
}

function looksLikeName(written: string, question: string, isChinese: boolean): boolean {
  if (IDENTIFIER.test(written)) return true;
  if (isChinese) return /^[a-z].{2}/i.test(written);
  if (!/^\p{Lu}./u.test(written)) return false;
  const startsSentence = /(?:^|[.?!:]\s+)["'(]?$/.test(
    question.slice(0, question.indexOf(written)),
  );
  return !startsSentence || written === written.toUpperCase();
}
