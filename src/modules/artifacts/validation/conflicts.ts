import {
  isContent,
  isNamed,
  judge,
  readStatement,
  type Source,
} from '../../../common/statements/index.js';
import { overlaps, readPlace, wordingOf, type Place } from '../../planners/index.js';
import type { Evidence } from '../../retrieval/index.js';

/** How far down the ranking a source that the planner left out is still looked for. */
const RIVAL_SPANS = 6;

export type Conflict = [cited: Place, other: Place];

/** Pairs of passages in different documents that answer the question in ways that cannot both hold. */
export function findConflicts(cited: Place[], evidence: Evidence, question: string): Conflict[] {
  const others = [...cited, ...evidence.spans.slice(0, RIVAL_SPANS)];
  const conflicts: Conflict[] = [];
  for (const [at, place] of cited.entries()) {
    for (const other of others.slice(at + 1)) {
      if (other.document === place.document || !lookAlike(place, other)) continue;
      if (conflicts.some(([, known]) => overlaps(known, other))) continue;
      if (disagree(readPlace(place), readPlace(other), question)) conflicts.push([place, other]);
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

/** A quick test that spares nearly every pair a full reading. */
function lookAlike(a: Place, b: Place): boolean {
  const words = ({ document, span }: Place) =>
    document.text
      .slice(span.start, span.end)
      .toLowerCase()
      .match(/[a-z]{3,}|[\u4e00-\u9fff]/g) ?? [];
  const [first, second] = [words(a), words(b)];
  const known = new Set(first);
  const shared = second.filter((word) => known.has(word)).length;
  return shared * 2 >= Math.min(first.length, second.length) && wordingOf(a) !== wordingOf(b);
}
