import type { Block, Span, StoredDocument } from '../../corpus/index.js';
import { splitSentences } from '../analysis/sentences.js';
import { blocksAt, type Place } from './place.js';

/** How a sentence starts when its subject is in the sentence before. */
export const LEANS_BACK =
  /^(?:It|Its|They|Their|This|These|(?:The |By )?[Dd]efaults?)\b|^(?:它|其|该|此|这|默认|缺省)/;

/** A row is one sentence, and so is a line of code. */
export function sentencesOf(document: StoredDocument, block: Block): Span[] {
  if (block.cells) return [{ start: block.start, end: block.end }];
  const text = document.text.slice(block.start, block.end);
  const spans =
    block.kind === 'code'
      ? [...text.matchAll(/\S(?:.*\S)?/g)].map((line) => ({
          start: line.index,
          end: line.index + line[0].length,
        }))
      : splitSentences(text);
  return spans.map(({ start, end }) => ({ start: block.start + start, end: block.start + end }));
}

/** Widens a quote to the sentences that it touches. It is the same object if it needs no widening. */
export function wholeSentences(place: Place): Place {
  const { document, span } = place;
  const touched = blocksAt(place)
    .flatMap((block) => sentencesOf(document, block))
    .filter(({ start, end }) => start < span.end && span.start < end);
  const start = Math.min(span.start, touched[0]?.start ?? Infinity);
  const end = Math.max(span.end, touched.at(-1)?.end ?? 0);
  return start === span.start && end === span.end ? place : { document, span: { start, end } };
}
