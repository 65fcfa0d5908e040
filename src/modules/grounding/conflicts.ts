import { type Evidence, overlaps, perSpan, type Place } from '../retrieval/index.js';
import { type Judge, RULES_ONLY } from './judge.js';
import { readPlace, wordingOf } from './read-place.js';
import {
  areRivals,
  holds,
  isContent,
  isNamed,
  knownFrom,
  readStatement,
  type Source,
  type Token,
} from './rules/index.js';
import { verdictOn } from './verdict.js';

/** How far down the ranking a source that the planner left out is still looked for. */
const RIVALS = { spans: 6, leastShareOfBestScore: 0.05 };

export type Conflict = [cited: Place, other: Place];

const wordsIn = perSpan(wordsOf);

/** Pairs of passages in different documents that answer the question in ways that cannot both hold. */
export async function findConflicts(
  cited: Place[],
  evidence: Evidence,
  question: string,
  judge: Judge,
): Promise<Conflict[]> {
  const floor = (evidence.spans[0]?.score ?? 0) * RIVALS.leastShareOfBestScore;
  const rivals = evidence.spans
    .slice(0, RIVALS.spans)
    .filter((span) => span.score >= floor && !cited.some((place) => overlaps(place, span)));
  const others = [...cited, ...rivals];
  if (others.every(({ document }) => document === cited[0]?.document)) return [];
  const conflicts: Conflict[] = [];
  for (const [at, place] of cited.entries()) {
    for (const other of others.slice(at + 1)) {
      if (other.document === place.document) continue;
      if (conflicts.some(([, known]) => overlaps(known, other))) continue;
      // The model errs too often to be asked about anything but two quantities.
      const needsModel = judge.hasModel && giveRivalQuantities(place, other);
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
      .filter(isNamed)
      .map(({ key }) => key)
      .join();
  const mentions = (source: Source, key: string) =>
    knownFrom([source]).some((token) => token.key === key);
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

/** "Kept for 30 days" and "deleted after 90 days" are worth a model's reading, whatever their words. */
function giveRivalQuantities(a: Place, b: Place): boolean {
  const theirs = quantitiesIn(b);
  return quantitiesIn(a).some(
    (own) => !holds(theirs, own) && theirs.some((other) => areRivals(own, other)),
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
