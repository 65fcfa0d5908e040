// The exact rules, which can overrule an entailment model that finds support.
import type { Place } from '../retrieval/index.js';
import { isQuestion, readPlace, wordingOf } from './read-place.js';
import {
  changesRoles,
  dropsBound,
  dropsChange,
  dropsCondition,
  dropsModifier,
  dropsReversal,
  findDisagreements,
  findOtherCase,
  isFigure,
  isInOtherLanguage,
  mistakesYesForNo,
  type Source,
  unknownWordsIn,
  type Token,
} from './rules/index.js';
import { namesAnotherSubject } from './same-subject.js';
import { findMisplacedValue, mixesRows, type Part, partsFor } from './table-vetoes.js';

export type Veto = 'number' | 'identifier' | 'negation' | 'condition' | 'roles';

/**
 * Number words that are seldom figures in a free rewording: "one of them", "never twice", "the
 * first step".
 */
const RARELY_A_FIGURE = /^(?:one|two|once|twice|first|[一两])$/i;
const CONJUNCTION = /([\w-]+ |\p{sc=Han})(and|or|和|或)( [\w-]+|\p{sc=Han})/gu;
const OTHER_CONJUNCTION: Record<string, string> = { and: 'or', or: 'and', 和: '或', 或: '和' };
/** "Whichever you use" needs a source that says so too. */
const EVERY_CASE =
  /\b(?:no matter|regardless|irrespective|whichever|whatever|whether or not)\b|无论|不论|不管/i;

/** Why these sentences cannot support the statement, whatever a model makes of them. */
export function vetoOfSupport(
  text: string,
  statement: Token[],
  sentences: Place[],
): Veto | undefined {
  const parts = partsFor(statement, sentences);
  const sources = parts.map(readPlace);
  const misplaced = findMisplacedValue(statement, parts);
  const isReworded = unknownWordsIn(statement, sources).length > 1;
  const kinds = findDisagreements(statement, sources)
    .filter((found) => !(isReworded && RARELY_A_FIGURE.test(found.text)))
    .map(({ kind }) => kind);
  if (kinds.includes('number') || (misplaced && isFigure(misplaced))) return 'number';
  if (
    kinds.includes('identifier') ||
    misplaced ||
    mixesRows(statement, parts) ||
    findOtherCase(statement, sources) ||
    namesAnotherSubject(statement, sentences)
  ) {
    return 'identifier';
  }
  if (
    kinds.includes('opposite') ||
    (kinds.includes('negation') &&
      (parts.some(({ row }) => row) || canCountNegations(statement, sources)))
  ) {
    return 'negation';
  }
  const overstated = findOverstatement(text, statement, parts);
  if (overstated) return overstated;
  const prose = parts.filter(({ row }) => !row).map(readPlace);
  return prose.some((source) => changesRoles(statement, source)) ? 'roles' : undefined;
}

/** Finds a way in which even a near copy says more than its source. */
export function findOverstatement(
  text: string,
  statement: Token[],
  parts: Part[],
): Veto | undefined {
  const sources = parts.map(readPlace);
  if (sources.some((source) => dropsChange(statement, source))) return 'number';
  if (parts.some(({ row }) => row && mistakesYesForNo(statement, row))) return 'negation';
  const omits = (source: Source) =>
    [dropsCondition, dropsBound, dropsReversal, dropsModifier].some((drops) =>
      drops(statement, source),
    );
  const wording = parts.map(wordingOf).join(' ');
  const isOverstated =
    sources.every(omits) ||
    parts.every(isQuestion) ||
    (EVERY_CASE.test(text) && !EVERY_CASE.test(wording)) ||
    swapsConjunction(text, wording);
  return isOverstated ? 'condition' : undefined;
}

/** "QA and security" for "QA or security", or the other way round. */
function swapsConjunction(statement: string, source: string): boolean {
  return [...statement.matchAll(CONJUNCTION)].some(([joined, before, word, after]) => {
    const other = OTHER_CONJUNCTION[word ?? ''];
    return !source.includes(joined) && source.includes(`${before}${other}${after}`);
  });
}

/**
 * Negations can be counted where the words are all but the same, or cannot be compared at all.
 * A free rewording moves them about: "stays" for "is not removed".
 */
function canCountNegations(statement: Token[], sources: Source[]): boolean {
  return isInOtherLanguage(statement, sources) || unknownWordsIn(statement, sources).length === 0;
}
