import { type TermKind, visitTerms, wordTerm } from '../analysis/analyser.js';
import { FILLERS, QUESTION_PHRASES } from './fillers.js';

/**
 * Beyond the analyser's kinds: `joined` is two neighbouring words read as one name, and `straddle`
 * is a pair of characters from two different words.
 */
export type ConceptKind = TermKind | 'filler' | 'number' | 'joined' | 'straddle';

/** One distinct term of a question. */
export interface Mention {
  term: string;
  kind: ConceptKind;
  written: string;
  /** It is written as the name of something, so a manual that covers it would hold it. */
  isName: boolean;
}

const HAN = /\p{sc=Han}/u;
const IDENTIFIER = /^--?[a-z]{2}|[a-z]_|_[a-z]|[a-z][A-Z]|^[a-zA-Z].*\d|^[a-zA-Z]{2,}\.[a-zA-Z]{2}/;
const chineseWords = new Intl.Segmenter('zh', { granularity: 'word' });

export function mentionsOf(question: string): Mention[] {
  const text = question.normalize('NFKC').replace(QUESTION_PHRASES, ' ');
  const isChinese = HAN.test(text);
  const words = isChinese ? Array.from(chineseWords.segment(text), ({ segment }) => segment) : [];
  const mentions = new Map<string, Mention>();
  const add = (mention: Mention) =>
    mentions.has(mention.term) || mentions.set(mention.term, mention);

  visitTerms(text, (term, kind, written) => {
    const isWhole = kind !== 'part' && term === wordTerm(written);
    const isName = isWhole && !HAN.test(term) && looksLikeName(written, text, isChinese);
    add({ term, kind: refine(term, kind, words), written, isName });
  });
  for (const [, first = '', second = ''] of text.matchAll(
    /(?<![\w-])([a-z]{2,})(?= ([a-z]{2,}|\d+)\b)/gi,
  )) {
    const written = `${first} ${second}`;
    add({ term: wordTerm(first + second), kind: 'joined', written, isName: false });
  }
  return [...mentions.values()];
}

function refine(term: string, kind: TermKind, chineseWordList: string[]): ConceptKind {
  if (kind === 'pair')
    return chineseWordList.some((word) => word.includes(term)) ? kind : 'straddle';
  if (kind !== 'word') return kind;
  if (/^\d+$/.test(term)) return 'number';
  return FILLERS.has(term) ? 'filler' : kind;
}

function looksLikeName(written: string, question: string, isChinese: boolean): boolean {
  if (IDENTIFIER.test(written)) return true;
  if (isChinese) return /^[a-z].{2}/i.test(written);
  const startsSentence = /(?:^|[.?!:]\s+)["'(]?$/.test(
    question.slice(0, question.indexOf(written)),
  );
  return /^\p{Lu}./u.test(written) && (!startsSentence || written === written.toUpperCase());
}
