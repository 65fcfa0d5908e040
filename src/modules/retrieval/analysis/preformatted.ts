import type { Span } from '../../corpus/index.js';
import { splitSentences } from './sentences.js';

export interface Piece extends Span {
  /** It is running text, though its block is preformatted. */
  isProse?: boolean;
}

const MAX_CODE_UNIT = 240;
const PARAGRAPH = /\S[^\n]*(?:\n[ \t]*\S[^\n]*)*/g;
const PLAIN_WORD = /^[A-Za-z][a-z]*[,.]?$/;
const COMMENT = /^\s*(?:#|\/\/|\/?\*|--\s|;|"""|>>>)/m;

/** Code goes in groups of lines. Manual pages often come as one such block, and go by sentence. */
export function splitPreformatted(source: string): Piece[] {
  const pieces: Piece[] = [];
  for (const { 0: paragraph, index } of source.matchAll(PARAGRAPH)) {
    if (readsAsProse(paragraph)) {
      for (const { start, end } of splitSentences(paragraph)) {
        pieces.push({ start: index + start, end: index + end, isProse: true });
      }
      continue;
    }
    for (const line of paragraph.matchAll(/\S[^\n]*/g)) {
      const start = index + line.index;
      const end = start + line[0].length;
      const open = pieces.at(-1);
      if (open && !open.isProse && end - open.start <= MAX_CODE_UNIT) open.end = end;
      else pieces.push({ start, end });
    }
  }
  return pieces;
}

function readsAsProse(paragraph: string): boolean {
  if (!paragraph.trimEnd().endsWith('.') || COMMENT.test(paragraph)) return false;
  const words = paragraph.split(/\s+/);
  return (
    words.length >= 6 && words.filter((word) => PLAIN_WORD.test(word)).length > words.length / 2
  );
}
