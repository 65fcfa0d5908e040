import { rendered } from '../corpus/index.js';
import { analyse, type Place } from '../retrieval/index.js';
import type { Candidate } from './candidates.js';
import { readPlace } from './read-place.js';
import { compare, hasToken, isFigure, readStatement, type Token } from './rules/index.js';

export interface NearCopies {
  supporting?: Place;
  contradicting?: Place;
  /** The sentences that fit the statement disagree among themselves. */
  disagree: boolean;
}

/**
 * This many of a statement's terms may be missing from a near copy, as synonyms or words of a
 * heading.
 */
const SHORT_STATEMENT_TERMS = 4;

/** What the exact rules make of the sentences that have nearly all of a statement's words. */
export function compareNearCopies(text: string, candidates: Candidate[]): NearCopies {
  const statement = readStatement(text);
  const findings = candidates.filter(sharesTermsWith(text)).flatMap((place) => {
    // Without a figure to tie them, a line of code and the words above it meet only by chance.
    const standsAlone = place.isCode && !statement.some(isFigure);
    const source = { ...readPlace(place), ...(standsAlone && { owners: [], headings: [] }) };
    const finding = compare(statement, source);
    return finding ? [{ ...finding, place }] : [];
  });
  const differing = findings.flatMap((finding) =>
    finding.verdict === 'contradicted' && !finding.place.isCode ? [finding] : [],
  );
  const verbatim = differing.filter((finding) => finding.verbatim);
  const [first, ...others] = verbatim.length > 0 ? verbatim : differing;
  const supporting = findings.find(({ verdict }) => verdict === 'supported')?.place;
  if (supporting && differing.some(({ place }) => isOtherCase(statement, supporting, place))) {
    return { disagree: true };
  }
  return {
    supporting,
    contradicting: first?.place,
    disagree: others.some(({ instead }) => instead !== first?.instead),
  };
}

/**
 * Whether the two places are about different cases that the statement does not tell apart, as under
 * the headings "Staging" and "Production".
 */
function isOtherCase(statement: Token[], supporting: Place, differing: Place): boolean {
  if (supporting.document !== differing.document) return false;
  const [supportingSource, differingSource] = [readPlace(supporting), readPlace(differing)];
  const distinctHeadings = supportingSource.headings.filter(
    (word) => !hasToken(differingSource.headings, word),
  );
  return (
    distinctHeadings.length > 0 &&
    supportingSource.owners.length === 0 &&
    !distinctHeadings.some((word) => hasToken(statement, word))
  );
}

/** A long statement is not worth comparing with text that has under a third of its terms. */
function sharesTermsWith(statement: string): (place: Place) => boolean {
  const terms = new Set(analyse(statement));
  const minShared = (terms.size - SHORT_STATEMENT_TERMS) / 3;
  return ({ document, span }) =>
    minShared <= 0 ||
    new Set(analyse(rendered(document, span)).filter((term) => terms.has(term))).size >= minShared;
}
