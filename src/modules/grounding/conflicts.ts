import { type Evidence, overlaps, perSpan, type Place } from '../retrieval/index.js';
import { type Judge, RULES_ONLY } from './judge.js';
import { readPlace, wordingOf } from './read-place.js';
import {
  areConflictingFigures,
  hasToken,
  isContent,
  isCodeName,
  allTokensOf,
  readStatement,
  type Source,
  type Token,
} from './rules/index.js';
import { verdictOn } from './verdict.js';

/** How far down the ranking to look for a conflicting source that the planner did not cite. */
const UNCITED_SEARCH = { spans: 6, minShareOfBestScore: 0.05 };

export type Conflict = [cited: Place, other: Place];

const wordsIn = perSpan(wordsOf);

/** Pairs of passages in different documents that answer the question in ways that cannot both hold. */
export async function findConflicts(
  cited: Place[],
  evidence: Evidence,
  question: string,
  judge: Judge,
): Promise<Conflict[]> {
  const minScore = (evidence.spans[0]?.score ?? 0) * UNCITED_SEARCH.minShareOfBestScore;
  const uncited = evidence.spans
    .slice(0, UNCITED_SEARCH.spans)
    .filter((span) => span.score >= minScore && !cited.some((place) => overlaps(place, span)));
  const others = [...cited, ...uncited];
  if (others.every(({ document }) => document === cited[0]?.document)) return [];
  const conflicts: Conflict[] = [];
  for (const [at, place] of cited.entries()) {
    for (const other of others.slice(at + 1)) {
      if (other.document === place.document) continue;
      if (conflicts.some(([, known]) => overlaps(known, other))) continue;
      // The model errs too often to be asked about anything but two quantities.
      const needsModel = judge.hasModel && haveConflictingQuantities(place, other);
      if (!needsModel && !lookAlike(wordsIn(place), wordsIn(other))) continue;
      if (!answerSameQuestion(readPlace(place), readPlace(other), question)) continue;
      if (await disagree(place, other, needsModel ? judge : RULES_ONLY))
        conflicts.push([place, other]);
    }
  }
  return conflicts;
}

async function disagree(a: Place, b: Place, judge: Judge): Promise<boolean> {
  const bothWays = await Promise.all([
    verdictOn(wordingOf(a), [b], judge),
    verdictOn(wordingOf(b), [a], judge),
  ]);
  const verdicts = bothWays.map(({ verdict }) => verdict);
  return verdicts.includes('contradicted') && !verdicts.includes('supported');
}

/**
 * "The default is 100" and "The default is 5" may be about two things, told apart only by their
 * terms, or by a heading that the question names.
 */
function answerSameQuestion(a: Source, b: Source, question: string): boolean {
  const names = ({ owners }: Source) =>
    owners
      .filter(isCodeName)
      .map(({ key }) => key)
      .join();
  const mentions = (source: Source, key: string) =>
    allTokensOf([source]).some((token) => token.key === key);
  return (
    names(a) === names(b) &&
    readStatement(question)
      .filter(isContent)
      .every(({ key }) => mentions(a, key) === mentions(b, key))
  );
}

/**
 * A cheap filter before the full comparison: nearly all the words of one are in the other, and yet
 * they are not the same words.
 */
function lookAlike(a: Set<string>, b: Set<string>): boolean {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  const fewest = Math.min(a.size, b.size);
  return shared >= 2 && shared < Math.max(a.size, b.size) && fewest - shared <= 2 + fewest / 8;
}

/**
 * Whether the places give different quantities of one kind, such as "kept for 30 days" and "deleted
 * after 90 days". The model is asked about those, whatever their words.
 */
function haveConflictingQuantities(a: Place, b: Place): boolean {
  const inB = quantitiesIn(b);
  return quantitiesIn(a).some(
    (inA) => !hasToken(inB, inA) && inB.some((other) => areConflictingFigures(inA, other)),
  );
}

function quantitiesIn(place: Place): Token[] {
  return readPlace(place).tokens.filter(({ quantity }) => quantity?.unit);
}

function wordsOf({ document, span }: Place): Set<string> {
  return new Set(
    document.text
      .slice(span.start, span.end)
      .toLowerCase()
      .match(/\w+|[\u4e00-\u9fff０-９]/g),
  );
}
