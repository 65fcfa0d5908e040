import { yieldIfDue } from '../../common/time-slice.js';
import type { Span, StoredDocument } from '../corpus/index.js';
import type { Place } from '../retrieval/index.js';
import { AddedSentences } from './added-sentences.js';
import { readSentences, type Sentence, type Sentences } from './sentences.js';

export const CITATION_STATES = ['current', 'moved', 'changed', 'removed'] as const;
export type CitationState = (typeof CITATION_STATES)[number];

export type Trace = { state: 'removed' } | { state: Exclude<CitationState, 'removed'>; now: Place };

export const isStale = ({ state }: { state: CitationState }): boolean =>
  state === 'changed' || state === 'removed';

/**
 * How similar a new sentence must be to count as an edit of the old one: under the same heading,
 * and under any other.
 */
const MIN_SIMILARITY = { inPlace: 0.3, elsewhere: 0.6 };
/** A shorter quote can occur in another document by chance, so its heading must match too. */
const DISTINCTIVE_LENGTH = 40;

/**
 * Finds what became of a quote in a later version of its document. Every sentence that the quote
 * touches is compared whole.
 */
export async function traceQuote(quoted: Place, later: StoredDocument): Promise<Trace> {
  const [before, after] = [await readSentences(quoted.document), await readSentences(later)];
  const sentences = before.touching(quoted.span);
  const traces = [];
  for (const sentence of sentences) traces.push(await traceSentence(sentence, before, after));
  const edited = traces.flatMap(({ edit }) => edit ?? []);
  const kept = traces.flatMap(({ same }) => same ?? []);
  if (kept.length < traces.length) {
    const remains = [...edited, ...kept];
    return remains.length > 0
      ? { state: 'changed', now: placeOf(later, remains) }
      : { state: 'removed' };
  }
  const { start, end } = quoted.span;
  const inPlace =
    traces[0]?.same?.start === sentences[0]?.start &&
    later.text.slice(start, end) === quoted.document.text.slice(start, end);
  return inPlace
    ? { state: 'current', now: { document: later, span: quoted.span } }
    : { state: 'moved', now: placeOf(later, kept) };
}

/** Finds a quote unchanged in another document, as after a page was renamed or split. */
export async function findElsewhere(quoted: Place, other: StoredDocument) {
  const sentences = (await readSentences(quoted.document)).touching(quoted.span);
  const otherSentences = await readSentences(other);
  const isDistinctive = quoted.span.end - quoted.span.start >= DISTINCTIVE_LENGTH;
  const found = sentences.flatMap(
    (sentence) =>
      (isDistinctive
        ? otherSentences.matchesOf(sentence)
        : otherSentences.matchesUnderHeadingOf(sentence))[0] ?? [],
  );
  return found.length === sentences.length && found.length > 0 ? placeOf(other, found) : undefined;
}

async function traceSentence(
  sentence: Sentence,
  before: Sentences,
  after: Sentences,
): Promise<{ same?: Sentence; edit?: Sentence }> {
  await yieldIfDue();
  const [oldMatches, newMatches] = [
    before.matchesUnderHeadingOf(sentence),
    after.matchesUnderHeadingOf(sentence),
  ];
  if (newMatches.length >= oldMatches.length)
    return { same: newMatches[oldMatches.indexOf(sentence)] };

  // Look for an edit first: a copy of "The default is 100." under another heading does not prove
  // that this sentence is unchanged.
  const added = await AddedSentences.between(before, after);
  const edit = added.mostSimilar(sentence, MIN_SIMILARITY.inPlace, sentence.heading);
  if (edit) return { edit };
  const same = newMatches[0] ?? added.matchesOf(sentence)[0];
  return same ? { same } : { edit: added.mostSimilar(sentence, MIN_SIMILARITY.elsewhere) };
}

/** Returns the span of the first sentence, extended over those of the others that adjoin it. */
function placeOf(document: StoredDocument, [first, ...rest]: Sentence[]): Place {
  const span = { start: first?.start ?? 0, end: first?.end ?? 0 };
  const touches = ({ start, end }: Span) =>
    !/[\p{L}\p{N}]/u.test(
      document.text.slice(Math.min(end, span.end), Math.max(start, span.start)),
    );
  for (const next of [...rest, ...rest.toReversed()]) {
    if (touches(next))
      [span.start, span.end] = [Math.min(span.start, next.start), Math.max(span.end, next.end)];
  }
  return { document, span };
}
