import { rendered, type Span, type StoredDocument } from '../../corpus/index.js';
import {
  blockRangeOf,
  contextOf,
  LEANS_BACK,
  type Place,
  sentencesOf,
  splitPreformatted,
} from '../../retrieval/index.js';
import { inOneSection, lastOwnedBy, leadInOf, textOf } from './block-ranges.js';

const MAX_SENTENCES_BACK = 2;
/** A list or table that is announced this soon after a sentence is what the sentence is about. */
const SHORT_SENTENCE = 100;
const MIN_MANUAL_PAGE_LENGTH = 1000;
const SHORT_SAMPLE = 200;
/** More characters than any pattern for the start of a sentence reads. */
const OPENING_LENGTH = 30;
const FOLLOWS_ON =
  /^(?:That|Those|Such|He|She|His|Her|However|But|Otherwise|Instead|Therefore|Thus|Hence|So|Then|For (?:example|instance|this)|In (?:this|that|such|these) cases?|To do (?:this|that|so)|If (?:so|not))\b|^(?:他|她|但|然而|不过|否则|因此|所以|例如|比如)/;
const QUALIFIES =
  /^(?:However|But|Note(?: that|:)|Be (?:careful|aware)|Beware|Do not|Don['’]t|Never|Warning)\b|^(?:但|然而|不过|请?注意|不要|切勿)/;
/** It ends in a colon or in no stop at all, or points ahead. */
const ANNOUNCES =
  /[^.!?。！？"'”)）]$|\b(?:following|as follows|below)\b[^.]*\.$|(?:如下|下列|以下|下面)[^。]*。$/;

/**
 * Widens a span until it can be read by itself: a sentence gains its subject and what it announces,
 * and code becomes its whole sample. Each addition is made only if the result is within `limit`.
 */
export function standAlone(place: Place, limit: number): Span {
  return [withBody, withWholeSample, withWhatItAnnounces, withSubject, withQualifier].reduce(
    (span, widen) => {
      const wider = widen({ document: place.document, span }, limit);
      return wider.end - wider.start <= limit ? wider : span;
    },
    place.span,
  );
}

/** Manual pages come as one preformatted block, whose sentences are no sample. */
export function isSample({ document, span }: Place, index: number): boolean {
  const block = document.blocks[index];
  if (block?.kind !== 'code') return false;
  if (block.end - block.start < MIN_MANUAL_PAGE_LENGTH) return true;
  const part = document.text.slice(
    Math.max(block.start, span.start),
    Math.min(block.end, span.end),
  );
  return !splitPreformatted(part).some(({ isProse }) => isProse);
}

export function announces(document: StoredDocument, index: number): boolean {
  const isTerm = document.blocks[index]?.kind === 'term';
  if (isTerm || document.blocks[index]?.cells) return false;
  return lastOwnedBy(document, index) > index && ANNOUNCES.test(textOf(document, index));
}

/** A heading or a term says nothing without the first sentence under it. */
function withBody(place: Place): Span {
  const { document, span } = place;
  let last = blockRangeOf(place)[1] - 1;
  const isTitle = (at: number) => ['heading', 'term'].includes(document.blocks[at]?.kind ?? '');
  if (!isTitle(last)) return span;
  while (isTitle(last) && inOneSection(document, last, last + 1)) last++;
  const body = document.blocks[last];
  return { start: span.start, end: (body && sentencesOf(document, body)[0]?.end) ?? span.end };
}

function withWholeSample(place: Place): Span {
  const { document, span } = place;
  const [first, end] = blockRangeOf(place);
  return {
    start: (isSample(place, first) ? document.blocks[first] : span)?.start ?? span.start,
    end: (isSample(place, end - 1) ? document.blocks[end - 1] : span)?.end ?? span.end,
  };
}

/** Of a list or a table that is too long, as many entries as fit. */
function withWhatItAnnounces(place: Place, limit: number): Span {
  const { document, span } = place;
  const last = blockRangeOf(place)[1] - 1;
  const rest = (document.blocks[last]?.end ?? 0) - span.end;
  const reach = document.blocks[last + 1]?.kind === 'code' ? 0 : SHORT_SENTENCE;
  if (rest > reach || !announces(document, last)) return span;
  const fitting = document.blocks
    .slice(last + 1, lastOwnedBy(document, last) + 1)
    .findLast(({ kind, end }) => kind !== 'table-header' && end - span.start <= limit);
  return { start: span.start, end: fitting?.end ?? span.end };
}

function withSubject(place: Place): Span {
  const { document, span } = place;
  const [index] = blockRangeOf(place);
  const block = document.blocks[index];
  if (!block || block.cells) return span;
  if (block.kind === 'code') {
    const leadIn = span.start === block.start ? leadInOf(document, index) : undefined;
    return { start: lastSentenceOf(document, leadIn)?.start ?? span.start, end: span.end };
  }
  let { start } = span;
  const refersBack = () => {
    const text = openingOf(document, { start, end: block.end });
    if (FOLLOWS_ON.test(text)) return true;
    return LEANS_BACK.test(text) && contextOf(document, index).subject === null;
  };
  if (!refersBack()) return span;
  const earlier = sentencesOf(document, block).filter(({ end }) => end <= span.start);
  for (const sentence of earlier.slice(-MAX_SENTENCES_BACK).reverse())
    if (refersBack()) start = sentence.start;
  if (start === block.start && refersBack() && inOneSection(document, index, index - 1)) {
    const previous = document.blocks[index - 1];
    if (previous?.kind === 'heading') start = previous.start;
    else if (previous?.kind === 'code' && previous.end - previous.start <= SHORT_SAMPLE)
      start = previous.start;
    else if (previous?.kind === 'paragraph')
      start = lastSentenceOf(document, index - 1)?.start ?? start;
  }
  return { start, end: span.end };
}

function withQualifier(place: Place): Span {
  const { document, span } = place;
  const block = document.blocks[blockRangeOf(place)[1] - 1];
  if (!block || block.kind === 'code' || span.end >= block.end) return span;
  const next = sentencesOf(document, block).find(({ start }) => start >= span.end);
  return next && QUALIFIES.test(openingOf(document, next))
    ? { start: span.start, end: next.end }
    : span;
}

/** Enough of a span's text to tell how it starts, without rendering all of a long paragraph. */
function openingOf(document: StoredDocument, span: Span): string {
  const end = Math.min(span.end, span.start + 2 * OPENING_LENGTH);
  const opening = rendered(document, { start: span.start, end });
  return opening.length >= OPENING_LENGTH || end === span.end ? opening : rendered(document, span);
}

function lastSentenceOf(document: StoredDocument, index?: number): Span | undefined {
  const block = document.blocks[index ?? -1];
  return block && sentencesOf(document, block).at(-1);
}
