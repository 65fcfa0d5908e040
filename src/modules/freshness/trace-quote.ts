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

/** How alike a new sentence must be to count as the old one edited, where it stood and elsewhere. */
const LIKENESS = { inPlace: 0.3, elsewhere: 0.6 };
/** Shorter text turns up in other documents by chance, unless it comes with its heading. */
const DISTINCTIVE_LENGTH = 40;

/** What became of a quote, with the whole of each sentence that it touches, in a later version. */
export async function traceQuote(quoted: Place, later: StoredDocument): Promise<Trace> {
  const [before, after] = [await readSentences(quoted.document), await readSentences(later)];
  const sentences = before.touching(quoted.span);
  const fates = [];
  for (const sentence of sentences) fates.push(await fateOf(sentence, before, after));
  const edited = fates.flatMap(({ edit }) => edit ?? []);
  const kept = fates.flatMap(({ same }) => same ?? []);
  if (kept.length < fates.length) {
    const remains = [...edited, ...kept];
    return remains.length > 0
      ? { state: 'changed', now: placeOf(later, remains) }
      : { state: 'removed' };
  }
  const { start, end } = quoted.span;
  const inPlace =
    fates[0]?.same?.start === sentences[0]?.start &&
    later.text.slice(start, end) === quoted.document.text.slice(start, end);
  return inPlace
    ? { state: 'current', now: { document: later, span: quoted.span } }
    : { state: 'moved', now: placeOf(later, kept) };
}

/** Where a quote stands unchanged in another document, as after a page was renamed or split. */
export async function findElsewhere(quoted: Place, other: StoredDocument) {
  const sentences = (await readSentences(quoted.document)).touching(quoted.span);
  const there = await readSentences(other);
  const isDistinctive = quoted.span.end - quoted.span.start >= DISTINCTIVE_LENGTH;
  const found = sentences.flatMap(
    (sentence) => (isDistinctive ? there.twinsOf(sentence) : there.nearTwinsOf(sentence))[0] ?? [],
  );
  return found.length === sentences.length && found.length > 0 ? placeOf(other, found) : undefined;
}

async function fateOf(
  sentence: Sentence,
  before: Sentences,
  after: Sentences,
): Promise<{ same?: Sentence; edit?: Sentence }> {
  await yieldIfDue();
  const [were, are] = [before.nearTwinsOf(sentence), after.nearTwinsOf(sentence)];
  if (are.length >= were.length) return { same: are[were.indexOf(sentence)] };

  // "The default is 100." under another heading is no proof that this one was not edited.
  const added = await AddedSentences.between(before, after);
  const edit = added.likest(sentence, LIKENESS.inPlace, sentence.heading);
  if (edit) return { edit };
  const same = are[0] ?? added.twinsOf(sentence)[0];
  return same ? { same } : { edit: added.likest(sentence, LIKENESS.elsewhere) };
}

/** The first of the sentences, with those that follow it closely. */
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
