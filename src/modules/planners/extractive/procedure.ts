import type { Span, StoredDocument } from '../../corpus/index.js';
import { isStep, isWarning, writtenNumberOf } from './block-marks.js';
import { blockRangeOf, type Place } from '../../retrieval/index.js';
import {
  type BlockRange,
  inOneSection,
  lastOwnedBy,
  leadInOf,
  siblingsOf,
  textOf,
} from './block-ranges.js';

/** A paragraph is quoted from its start if the span is no further into it than this. */
const MAX_INTRODUCTION_LENGTH = 100;
/** How many paragraphs may stand between two steps. */
const MAX_PARAGRAPHS_BETWEEN = 3;
const LATER_STEP =
  /^(?:Then|Next|Now|Finally|Lastly|Second|Third|After(?:wards| that| this)?|Once|With (?:this|that)|And|and|then|Step [2-9])\b|^(?:\S+ ){1,3}then\b|^(?:然后|接着|接下来|最后|之后|随后|现在|再|其次|第[二三四五六]步)/;
const FIRST_STEP = /\b(?:first|begin|start by|get started|install)\b|首先|安装|第一步/i;
const ANOTHER_WAY =
  /^(?:Alternatively|Or|or|Another|Similarly|Likewise)\b|^(?:\S+ ){1,4}also\b|^(?:或者|另|此外|类似|你?[也还]可以)/;
/** These words start a different task, unless the passage is written step by step. */
const ANOTHER_GOAL = /^(?:If|To|For|In order to|When|By default|You can)\b|^(?:如果|要|为了)/;

/**
 * The procedure that a span is part of, within its section: all of a numbered list, or the
 * paragraphs and samples that lead on from each other. Steps past `limit` are left out.
 * Prose alone is no procedure.
 */
export function procedureAt(place: Place, limit: number): Span | undefined {
  const { document, span } = place;
  const [from, end] = blockRangeOf(place);
  let [first, last] = stepsAround(document, from, end - 1);
  const lengthOf = (one: number, other: number) =>
    (document.blocks[other]?.end ?? 0) - (document.blocks[one]?.start ?? 0);
  if (lengthOf(first, end - 1) > limit) first = from;
  if (lengthOf(first, end - 1) > limit) return undefined;
  while (lengthOf(first, last) > limit) last--;

  for (let step; (step = stepBefore(document, first)) !== undefined; first = step) {
    if (lengthOf(step, last) > limit) break;
  }
  for (let step; (step = stepAfter(document, [first, last])) !== undefined; last = step) {
    if (lengthOf(first, step) > limit) break;
  }
  const kinds = document.blocks.slice(first, last + 1).map(({ kind }) => kind);
  if (kinds.every((kind) => ['heading', 'term', 'paragraph'].includes(kind))) return undefined;
  const opening = document.blocks[first]?.start ?? span.start;
  const start =
    first === from && span.start - opening > MAX_INTRODUCTION_LENGTH ? span.start : opening;
  return { start, end: document.blocks[last]?.end ?? span.end };
}

/** The number that a reader sees before an item of a numbered list. */
export function stepNumberOf(document: StoredDocument, index: number): number | undefined {
  const written = writtenNumberOf(document, index);
  if (written !== 1) return written;
  const { blocks } = document;
  const earlier = blocks.slice(siblingsOf(document, index)[0], index);
  return 1 + earlier.filter(({ owner }) => owner === blocks[index]?.owner).length;
}

/** Whether a block says that it goes on from a step before it, in the same section. */
export function isLaterStep(document: StoredDocument, index: number): boolean {
  return (
    inOneSection(document, index, index - 1) &&
    ((writtenNumberOf(document, index) ?? 1) > 1 || LATER_STEP.test(textOf(document, index)))
  );
}

/** The numbered list that holds the blocks, or else the blocks with their lead-in and sample. */
function stepsAround(document: StoredDocument, first: number, last: number): BlockRange {
  const { blocks } = document;
  let step: number | undefined;
  for (let at: number | undefined = first; at !== undefined; at = blocks[at]?.owner) {
    if (isStep(document, at)) step = at;
  }
  if (step !== undefined) {
    const [one, other] = siblingsOf(document, step);
    return [leadInOf(document, one) ?? one, Math.max(other, last)];
  }
  const leadIn = blocks[first]?.kind === 'code' ? leadInOf(document, first) : undefined;
  return [leadIn ?? first, lastOwnedBy(document, last)];
}

/** Where the step before starts, if the block says that there is one. */
function stepBefore(document: StoredDocument, first: number): number | undefined {
  if (!isLaterStep(document, first)) return undefined;
  // A sample that is not indented breaks a list in two, and a hint may follow a sample.
  const isWanted = (at: number) =>
    isStep(document, first) ? isStep(document, at) : document.blocks[at]?.kind === 'code';
  for (let at = first - 1; at >= first - 1 - MAX_PARAGRAPHS_BETWEEN; at--) {
    if (!inOneSection(document, first, at) || termOf(document, at) !== termOf(document, first))
      break;
    if (isWanted(at)) return stepsAround(document, at, at)[0];
  }
  return undefined;
}

/**
 * The last block of the next step. While the range has no sample or numbered step, any nearby one
 * counts as the next step.
 */
function stepAfter(document: StoredDocument, [first, last]: BlockRange): number | undefined {
  const { blocks } = document;
  const shows = (at: number) => blocks[at]?.kind === 'code' || isStep(document, at);
  const hasShown = blocks.slice(first, last + 1).some((_, offset) => shows(first + offset));
  for (
    let at = last + 1;
    at <= last + 1 + MAX_PARAGRAPHS_BETWEEN && inOneSection(document, last, at);
    at++
  ) {
    const block = blocks[at];
    const leavesDefinition = (block?.owner ?? -1) < termOf(document, first);
    if (block?.kind === 'term' || block?.cells || leavesDefinition) return undefined;
    if (!shows(at)) continue;
    if (hasShown && at > last + 1 && !leadsOn(document, first, at - 1)) return undefined;
    return block?.kind === 'code' ? at : siblingsOf(document, at)[1];
  }
  return undefined;
}

/** Whether the paragraph `leadIn` goes on with the procedure that starts at `first`. */
function leadsOn(document: StoredDocument, first: number, leadIn: number): boolean {
  const [opening, text] = [textOf(document, first), textOf(document, leadIn)];
  if (LATER_STEP.test(text) || isWarning(document, leadIn)) return true;
  if (ANOTHER_WAY.test(text)) return false;
  return !ANOTHER_GOAL.test(text) || FIRST_STEP.test(opening) || LATER_STEP.test(opening);
}

/** The term whose definition holds a block, or -1. */
function termOf({ blocks }: StoredDocument, index: number): number {
  let at: number | undefined = index;
  while (at !== undefined && blocks[at]?.kind !== 'term') at = blocks[at]?.owner;
  return at ?? -1;
}
