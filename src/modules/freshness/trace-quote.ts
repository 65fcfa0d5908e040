import type { Span, StoredDocument } from '../corpus/index.js';
import type { Place } from '../planners/index.js';
import { analyse } from '../retrieval/index.js';
import { readSentences, sentencesAt, type Sentence } from './sentences.js';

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
export function traceQuote(quoted: Place, later: StoredDocument): Trace {
  const [before, after] = [readSentences(quoted.document), readSentences(later)];
  const fates = sentencesAt(quoted).map((sentence) => fateOf(sentence, before, after));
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
    fates[0]?.same?.start === sentencesAt(quoted)[0]?.start &&
    later.text.slice(start, end) === quoted.document.text.slice(start, end);
  return inPlace
    ? { state: 'current', now: { document: later, span: quoted.span } }
    : { state: 'moved', now: placeOf(later, kept) };
}

/** Where a quote stands unchanged in another document, as after a page was renamed or split. */
export function findElsewhere(quoted: Place, other: StoredDocument): Place | undefined {
  const sentences = sentencesAt(quoted);
  const isDistinctive = quoted.span.end - quoted.span.start >= DISTINCTIVE_LENGTH;
  const found = sentences.flatMap(
    (sentence) =>
      readSentences(other).find(
        (candidate) =>
          saysTheSame(sentence, candidate) &&
          (isDistinctive || candidate.heading === sentence.heading),
      ) ?? [],
  );
  return found.length === sentences.length && found.length > 0 ? placeOf(other, found) : undefined;
}

function fateOf(
  sentence: Sentence,
  before: Sentence[],
  after: Sentence[],
): { same?: Sentence; edit?: Sentence } {
  const isTwin = (other: Sentence) => saysTheSame(sentence, other);
  const isNear = (other: Sentence) => other.heading === sentence.heading;
  const [were, are] = [before.filter(isTwin), after.filter(isTwin)];
  const [wereNear, areNear] = [were.filter(isNear), are.filter(isNear)];
  if (areNear.length >= wereNear.length) return { same: areNear[wereNear.indexOf(sentence)] };

  // "The default is 100." under another heading is no proof that this one was not edited.
  const known = new Set(before.map(identityOf));
  const added = after.filter((other) => !known.has(identityOf(other)));
  const edit = likest(sentence, added.filter(isNear), LIKENESS.inPlace);
  if (edit) return { edit };
  const same = areNear[0] ?? added.find(isTwin);
  return same ? { same } : { edit: likest(sentence, added, LIKENESS.elsewhere) };
}

function likest(sentence: Sentence, candidates: Sentence[], least: number): Sentence | undefined {
  const termsOf = ({ owner, wording }: Sentence) => new Set(analyse(`${owner} ${wording}`));
  const terms = termsOf(sentence);
  let best: { candidate?: Sentence; likeness: number } = { likeness: least };
  for (const candidate of candidates) {
    const others = termsOf(candidate);
    const likeness =
      (2 * [...others].filter((term) => terms.has(term)).length) / (terms.size + others.size);
    if (likeness > best.likeness) best = { candidate, likeness };
  }
  return best.candidate;
}

const saysTheSame = (a: Sentence, b: Sentence): boolean =>
  a.wording === b.wording && a.owner === b.owner;
const identityOf = ({ heading, owner, wording }: Sentence): string =>
  `${heading}\0${owner}\0${wording}`;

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
