import {
  isContent,
  isNamed,
  judge,
  readStatement,
  type Source,
} from '../../../common/statements/index.js';
import { overlaps, readPlace, type Place } from '../../planners/index.js';
import { type Evidence, perSpan } from '../../retrieval/index.js';

/** How far down the ranking a source that the planner left out is still looked for. */
const RIVALS = { spans: 6, leastShareOfBestScore: 0.05 };

export type Conflict = [cited: Place, other: Place];

const wordsIn = perSpan(wordsOf);
const sourceAt = perSpan(readPlace);

/** Pairs of passages in different documents that answer the question in ways that cannot both hold. */
export function findConflicts(cited: Place[], evidence: Evidence, question: string): Conflict[] {
  const floor = (evidence.spans[0]?.score ?? 0) * RIVALS.leastShareOfBestScore;
  const rivals = evidence.spans
    .slice(0, RIVALS.spans)
    .filter((span) => span.score >= floor && !cited.some((place) => overlaps(place, span)));
  const others = [...cited, ...rivals];
  if (others.every(({ document }) => document === cited[0]?.document)) return [];
  const conflicts: Conflict[] = [];
  for (const [at, place] of cited.entries()) {
    for (const other of others.slice(at + 1)) {
      if (other.document === place.document || !lookAlike(wordsIn(place), wordsIn(other))) continue;
      if (conflicts.some(([, known]) => overlaps(known, other))) continue;
      if (disagree(sourceAt(place), sourceAt(other), question)) conflicts.push([place, other]);
    }
  }
  return conflicts;
}

function disagree(a: Source, b: Source, question: string): boolean {
  const verdicts = [judge(a.tokens, b)?.verdict, judge(b.tokens, a)?.verdict];
  if (!verdicts.includes('contradicted') || verdicts.includes('supported')) return false;
  // "The default is 100" and "The default is 5" may be about two things, told apart only by their
  // terms, or by a heading that the question names.
  const names = ({ owners }: Source) =>
    owners
      .filter(isNamed)
      .map(({ key }) => key)
      .join();
  const mentions = ({ tokens, owners, headings }: Source, key: string) =>
    [...tokens, ...owners, ...headings].some((token) => token.key === key);
  return (
    names(a) === names(b) &&
    readStatement(question)
      .filter(isContent)
      .every(({ key }) => mentions(a, key) === mentions(b, key))
  );
}

/**
 * A quick test that spares nearly every pair a full reading: nearly all the words of one are in
 * the other, and yet they are not the same words.
 */
function lookAlike(a: Set<string>, b: Set<string>): boolean {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  const fewest = Math.min(a.size, b.size);
  return shared >= 2 && shared < Math.max(a.size, b.size) && fewest - shared <= 2 + fewest / 8;
}

function wordsOf({ document, span }: Place): Set<string> {
  return new Set(
    document.text
      .slice(span.start, span.end)
      .toLowerCase()
      .match(/\w+|[\u4e00-\u9fff０-９]/g),
  );
}
