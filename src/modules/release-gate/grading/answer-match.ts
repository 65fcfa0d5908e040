import type { EvaluationCase } from '../cases/evaluation-case.js';

export interface Quote {
  documentId: string;
  quote: string;
}

const MAX_QUOTES = 3;
/** How much quoted text counts, in code points. Chinese is twice as dense. */
const MAX_LENGTH = { chinese: 300, other: 600 };

/**
 * Whether `text` contains `expected`, ignoring spacing and character width. It does not find 64
 * inside 1640.
 */
export function contains(text: string, expected: string): boolean {
  const points = [...expected.normalize('NFKC').replace(/\s+/g, '')];
  const body = points.map((point) => point.replace(/[\\^$.*+?()[\]{}|]/, '\\$&')).join('\\s*');
  const before = /\d/.test(points[0] ?? '') ? '(?<!\\d)' : '';
  const after = /\d/.test(points.at(-1) ?? '') ? '(?!\\d)' : '';
  return new RegExp(before + body + after).test(text.normalize('NFKC'));
}

/**
 * Whether a passage is from one of `doc`, and has one of `answers` and all of `must`. An empty list
 * sets no condition.
 */
export function holdsAnswer({ doc, answers, must }: EvaluationCase, passage: Quote): boolean {
  const has = (expected: string) => contains(passage.quote, expected);
  return (
    (doc.length === 0 || doc.includes(passage.documentId)) &&
    (answers.length === 0 || answers.some(has)) &&
    must.every(has)
  );
}

/**
 * Whether the first quotes hold the expected answer. Only their beginning counts, so quoting more
 * cannot make an answer right.
 */
export function isRight(testCase: EvaluationCase, quotes: Quote[]): boolean {
  let remaining = MAX_LENGTH[/\p{sc=Han}/u.test(testCase.question) ? 'chinese' : 'other'];
  return quotes.slice(0, MAX_QUOTES).some(({ documentId, quote }) => {
    const read = [...quote].slice(0, remaining);
    remaining -= read.length;
    return holdsAnswer(testCase, { documentId, quote: read.join('') });
  });
}
