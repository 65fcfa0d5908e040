import type { EvaluationCase } from '../cases/evaluation-case.js';

export interface Quote {
  documentId: string;
  quote: string;
}

const QUOTES_READ = 3;
/** In code points. Chinese is twice as dense. */
const PATIENCE = { chinese: 300, other: 600 };

/** Ignores spacing and width, and does not find 64 inside 1640. */
export function contains(text: string, wanted: string): boolean {
  const points = [...wanted.normalize('NFKC').replace(/\s+/g, '')];
  const body = points.map((point) => point.replace(/[\\^$.*+?()[\]{}|]/, '\\$&')).join('\\s*');
  const before = /\d/.test(points[0] ?? '') ? '(?<!\\d)' : '';
  const after = /\d/.test(points.at(-1) ?? '') ? '(?!\\d)' : '';
  return new RegExp(before + body + after).test(text.normalize('NFKC'));
}

/** From one of `doc`, with one of `answers` and all of `must`. An empty list asks for nothing. */
export function holdsAnswer({ doc, answers, must }: EvaluationCase, from: Quote): boolean {
  const has = (wanted: string) => contains(from.quote, wanted);
  return (
    (doc.length === 0 || doc.includes(from.documentId)) &&
    (answers.length === 0 || answers.some(has)) &&
    must.every(has)
  );
}

/** Only what a reader would get to counts, so quoting more cannot make an answer right. */
export function isRight(testCase: EvaluationCase, quotes: Quote[]): boolean {
  let patience = PATIENCE[/\p{sc=Han}/u.test(testCase.question) ? 'chinese' : 'other'];
  return quotes.slice(0, QUOTES_READ).some(({ documentId, quote }) => {
    const read = [...quote].slice(0, patience);
    patience -= read.length;
    return holdsAnswer(testCase, { documentId, quote: read.join('') });
  });
}
