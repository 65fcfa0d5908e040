import type { Span } from '../../corpus/index.js';

const BOUNDARY = /[.!?]["'”’)\]*_`]{0,4}(?=\s)|[。！？]["”’」』）)]{0,4}|\n/g;
const ABBREVIATION =
  /(?:\b|_)(?:[Ee]\\?\.g|[Ii]\\?\.e)\\?$|(?:^|[\s(\\.])(?:[A-Z]|[Vv]s|[Vv]iz|[Cc]f|al|[Aa]pprox|ca?|[Ff]igs?|Mrs?|Ms|Dr|St|Jr|No|Inc|resp|\\?\.)\\?$/;
const LIST_NUMBER = /^\s*\d{1,3}\\?$/;
/** How a line of a glossary or a list of codes starts, when nothing else marks it as one. */
const RECORD = /^\s*(?:[-*•]\s|\d{1,3}[.)]\s|[^\s:：]{1,40}(?::\s|：)|[`*]*[A-Za-z]+[-_]?\d{2,}\b)/;
/** Longer sentences are cut at a clause. A Han character counts double. */
const MAX_LENGTH = 420;
const CLAUSE_ENDS = [/[;；]|\n/g, /[,:](?=\s)|[，：]/g, /\s|、/g];

/** The sentences of a text, trimmed and in order. A line end alone does not end a sentence. */
export function splitSentences(text: string): Span[] {
  const sentences: Span[] = [];
  let start = 0;
  for (const match of text.matchAll(BOUNDARY)) {
    if (!endsSentence(text, start, match.index)) continue;
    const end = match.index + match[0].length;
    sentences.push({ start, end });
    start = end;
  }
  sentences.push({ start, end: text.length });
  return sentences.map((span) => trimmed(text, span)).filter(({ start, end }) => start < end);
}

/** Cuts a span into pieces short enough to quote, at the best place that each piece offers. */
export function splitLong(text: string, span: Span): Span[] {
  const pieces: Span[] = [];
  const limit = /\p{sc=Han}/u.test(text.slice(span.start, span.end)) ? MAX_LENGTH / 2 : MAX_LENGTH;
  let { start } = span;
  while (span.end - start > limit) {
    const from = start + Math.floor(limit / 3);
    const until = Math.min(start + limit, span.end - Math.floor(limit / 4));
    const end = from + lastClauseEnd(text.slice(from, until));
    pieces.push({ start, end });
    start = end;
  }
  pieces.push({ start, end: span.end });
  return pieces.map((piece) => trimmed(text, piece)).filter(({ start, end }) => start < end);
}

function endsSentence(text: string, start: number, at: number): boolean {
  if (text[at] === '\n') return RECORD.test(text.slice(at + 1, at + 60));
  if (text[at] !== '.') return true;
  const before = text.slice(Math.max(start, at - 12), at);
  return !ABBREVIATION.test(before) && !LIST_NUMBER.test(before);
}

function lastClauseEnd(window: string): number {
  for (const pattern of CLAUSE_ENDS) {
    const match = [...window.matchAll(pattern)].at(-1);
    if (match) return match.index + match[0].length;
  }
  return window.length - Number(/[\ud800-\udbff]$/.test(window));
}

function trimmed(text: string, { start, end }: Span): Span {
  const piece = text.slice(start, end);
  return { start: end - piece.trimStart().length, end: start + piece.trimEnd().length };
}
