import { rendered, type Span } from '../../corpus/index.js';
import { blocksAt, type Passage, perSpan, type Place } from '../../retrieval/index.js';
import type { ProposedClaim } from '../planner.js';
import { type AnswerShape, shapeOf } from './answer-shape.js';
import { claimOf } from './claim-of.js';
import { isNearDuplicate, wordsOf } from './near-duplicates.js';
import { MAX_QUOTES, packQuotes, withItem } from './pack-quotes.js';
import { procedureAt } from './procedure.js';
import { remedyAt } from './remedy.js';
import { standAlone } from './stand-alone.js';
import { warningAfter } from './warnings.js';
import { tableAt } from './whole-table.js';

/** How much a reader takes in before they would rather open the page. Chinese is twice as dense. */
const ANSWER_LENGTH = { chinese: 300, other: 600 };
/** The answer to a how-to question may be this many times longer, to make room for a code sample. */
const HOW_TO_FACTOR = 2.5;
/** The best quote may run to this length, since half a sample or procedure is of no use. */
const MAX_QUOTE_LENGTH = 3000;
/**
 * The widest gap between two blocks that may hold only markup, such as a fence or the tags of a
 * row.
 */
const WIDEST_GAP = 200;

const wordsIn = perSpan(({ document, span }) => wordsOf(rendered(document, span)));
const wholeAs = (shape: AnswerShape) => perSpan((place) => widened(shape, place, MAX_QUOTE_LENGTH));
const WHOLE = {
  fact: wholeAs('fact'),
  procedure: wholeAs('procedure'),
  comparison: wholeAs('comparison'),
  remedy: wholeAs('remedy'),
};

/** The claims of an answer, the likeliest first. `spans` come best first. */
export function answerOf(question: string, spans: Passage[]): ProposedClaim[] {
  const [best, ...others] = spans;
  if (!best) return [];
  const shape = shapeOf(question);
  const isChinese = /\p{sc=Han}/u.test(
    best.document.text.slice(Math.max(0, best.span.start - 200), best.span.end),
  );
  const length = ANSWER_LENGTH[isChinese ? 'chinese' : 'other'];
  const longest = shape === 'procedure' ? HOW_TO_FACTOR * length : length;
  const quotes = packQuotes({ ...best, span: WHOLE[shape](best) }, others, {
    widen: (item, used) => {
      const whole = WHOLE[shape](item);
      const room = longest - used;
      if (whole.end - whole.start <= room) return whole;
      return item.span.end - item.span.start < room ? widened(shape, item, room) : item.span;
    },
    isFragment: (item, quote) => {
      const { start, end } = WHOLE.fact(item);
      return start < quote.start || quote.end < end;
    },
    budgetWith: (quote) => (blocksAt(quote).some(({ kind }) => kind === 'code') ? longest : length),
    mayTouch: shareSection,
    touches,
    repeats: (one, other) => isNearDuplicate(wordsIn(one), wordsIn(other)),
  });
  return withAnswersFirst(withWarnings(quotes).map(claimOf));
}

function widened(shape: AnswerShape, { document, span }: Place, limit: number): Span {
  const alone = { document, span: standAlone({ document, span }, limit) };
  if (shape === 'fact') return alone.span;
  const grow = { procedure: procedureAt, comparison: tableAt, remedy: remedyAt }[shape];
  return grow(alone, limit) ?? alone.span;
}

function withWarnings(quotes: Passage[]): Passage[] {
  return quotes
    .flatMap((quote) => {
      const span = warningAfter(quote);
      return span ? [quote, { ...quote, span }] : quote;
    })
    .reduce<Passage[]>((joined, quote) => withItem(joined, quote, touches), []);
}

/** Widening keeps a span within its sections. */
function shareSection(one: Passage, other: Passage): boolean {
  if (one.document !== other.document) return false;
  const theirs = blocksAt(other);
  return blocksAt(one).some(({ section }) => theirs.some((block) => block.section === section));
}

function touches(one: Passage, other: Passage): boolean {
  const { document } = one;
  if (document !== other.document) return false;
  const start = Math.min(one.span.end, other.span.end);
  const end = Math.max(one.span.start, other.span.start);
  if (end <= start) return true;
  if (end - start > WIDEST_GAP) return false;
  const blocks = blocksAt({ document, span: { start: start - 1, end: end + 1 } });
  return (
    blocks[0]?.section === blocks.at(-1)?.section && !rendered(document, { start, end }).trim()
  );
}

/**
 * A header or a term is cited only if every claim's own passage stays among the first three
 * sources.
 */
function withAnswersFirst(claims: ProposedClaim[]): ProposedClaim[] {
  let spare = MAX_QUOTES - claims.length;
  return claims.map((claim, at) => {
    if (claim.quotes.length === 1 || at === claims.length - 1 || spare-- > 0) return claim;
    return { ...claim, quotes: claim.quotes.slice(0, 1) };
  });
}
