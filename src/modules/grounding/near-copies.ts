import { rendered } from '../corpus/index.js';
import { analyse, type Place } from '../retrieval/index.js';
import type { Candidate } from './candidates.js';
import { readPlace } from './read-place.js';
import { compare, holds, isFigure, readStatement, type Token } from './rules/index.js';

export interface NearCopies {
  supporting?: Place;
  contradicting?: Place;
  /** The sentences that fit the statement disagree among themselves. */
  areDivided: boolean;
}

/** So many terms may all be synonyms, or stand in a heading. */
const SHORT_STATEMENT_TERMS = 4;

/** What the exact rules make of the sentences that have nearly all of a statement's words. */
export function compareNearCopies(text: string, candidates: Candidate[]): NearCopies {
  const statement = readStatement(text);
  const findings = candidates.filter(sharesTermsWith(text)).flatMap((place) => {
    // Without a figure to tie them, a line of code and the words above it meet only by chance.
    const standsAlone = place.isSample && !statement.some(isFigure);
    const source = { ...readPlace(place), ...(standsAlone && { owners: [], headings: [] }) };
    const finding = compare(statement, source);
    return finding ? [{ ...finding, place }] : [];
  });
  const differing = findings.flatMap((finding) =>
    finding.verdict === 'contradicted' && !finding.place.isSample ? [finding] : [],
  );
  const verbatim = differing.filter((finding) => finding.verbatim);
  const [first, ...others] = verbatim.length > 0 ? verbatim : differing;
  const supporting = findings.find(({ verdict }) => verdict === 'supported')?.place;
  if (supporting && differing.some(({ place }) => isOtherCase(statement, supporting, place))) {
    return { areDivided: true };
  }
  return {
    supporting,
    contradicting: first?.place,
    areDivided: others.some(({ instead }) => instead !== first?.instead),
  };
}

/** "Staging" and "Production" head two sections of a page, and the statement names neither. */
function isOtherCase(statement: Token[], supporting: Place, differing: Place): boolean {
  if (supporting.document !== differing.document) return false;
  const [ours, theirs] = [readPlace(supporting), readPlace(differing)];
  const telling = ours.headings.filter((word) => !holds(theirs.headings, word));
  return (
    telling.length > 0 &&
    ours.owners.length === 0 &&
    !telling.some((word) => holds(statement, word))
  );
}

/** A long statement is not worth comparing with text that has under a third of its terms. */
function sharesTermsWith(statement: string): (place: Place) => boolean {
  const terms = new Set(analyse(statement));
  const least = (terms.size - SHORT_STATEMENT_TERMS) / 3;
  return ({ document, span }) =>
    least <= 0 ||
    new Set(analyse(rendered(document, span)).filter((term) => terms.has(term))).size >= least;
}
