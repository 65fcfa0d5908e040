import {
  findDisagreements,
  holds,
  isContent,
  isFigure,
  negationsIn,
  type Source,
  type Token,
  judge,
  MOST_TOKENS,
  NEGATED,
  readStatement,
} from '../../../common/statements/index.js';
import { rendered } from '../../corpus/index.js';
import { analyse, splitSentences, type Evidence } from '../../retrieval/index.js';
import { claimOf } from '../extractive/claim-of.js';
import { overlaps, type Place } from '../places/place.js';
import { readPlace } from '../places/read-place.js';
import type { Planner, PlannerTurn, ReportProposal } from '../planner.js';
import { candidatesIn } from './candidates.js';

const MOST_SENTENCES = 4;

/** Judges a statement by its words, numbers and negation alone, and abstains when in doubt. */
export class ClaimCheckPlanner implements Planner {
  readonly name = 'claim-check';

  propose({ question, evidence }: PlannerTurn): Promise<ReportProposal> {
    return Promise.resolve(checkStatement(question, evidence));
  }
}

export function checkStatement(text: string, evidence: Evidence): ReportProposal {
  const statement = readStatement(text);
  const sentences = splitSentences(text).length;
  if (statement.length > MOST_TOKENS || sentences > MOST_SENTENCES) {
    return abstention('The statement is too long to judge. Check one sentence at a time.');
  }
  const readings = candidatesIn(evidence.passages, sentences)
    .filter(sharesTermsWith(text))
    .map((place) => {
      // Without a figure to tie them, a line of code and the words above it meet only by chance.
      const standsAlone = place.isSample && !statement.some(isFigure);
      const source = { ...readPlace(place), ...(standsAlone && { owners: [], headings: [] }) };
      return { place, source, finding: judge(statement, source) };
    });

  const support = readings.find(({ finding }) => finding?.verdict === 'supported');
  if (support) return proposal('supported', support.place);

  const differing = readings.flatMap(({ place, finding }) =>
    finding?.verdict === 'contradicted' && !place.isSample ? [{ ...finding, place }] : [],
  );
  const verbatim = differing.filter((finding) => finding.verbatim);
  const against = verbatim.length > 0 ? verbatim : differing;
  const [first] = against;
  if (!first) return abstention('No passage states the same thing, or its opposite.');
  if (against.some(({ instead }) => instead !== first.instead)) {
    return abstention('Several passages fit the statement, and they say different things.');
  }
  const mayAgree = readings.some(
    ({ place, source, finding }) =>
      !finding &&
      !differing.some((other) => overlaps(other.place, place)) &&
      mayBeParaphrase(statement, source, first.instead),
  );
  if (mayAgree)
    return abstention('One passage differs from the statement, but another may agree with it.');
  return proposal('contradicted', first.place);
}

/** A passage with this share of the statement's words, and all of its figures, may be saying the same. */
const PARAPHRASE_WORDING = 0.85;

function mayBeParaphrase(statement: Token[], source: Source, instead: string): boolean {
  // When a denial is in dispute, one in another clause of the passage may be that very one.
  const deniesMore = instead === NEGATED && negationsIn(source.tokens) > negationsIn(statement);
  const words = statement.filter(isContent);
  const repeated = words.filter((word) => holds(source.tokens, word));
  if (deniesMore && repeated.length < words.length) return false;
  // Headings can hold all of a statement's words above a sentence on another matter.
  if (repeated.length < words.length / 3) return false;
  return findDisagreements(statement, [source], [], PARAPHRASE_WORDING).length === 0;
}

/** So many terms may all be synonyms, or stand in a heading. */
const SHORT_STATEMENT_TERMS = 4;

/** A long statement is not worth comparing with text that has under a third of its terms. */
function sharesTermsWith(statement: string): (place: Place) => boolean {
  const terms = new Set(analyse(statement));
  const least = (terms.size - SHORT_STATEMENT_TERMS) / 3;
  return ({ document, span }) =>
    least <= 0 ||
    new Set(analyse(rendered(document, span)).filter((term) => terms.has(term))).size >= least;
}

function proposal(verdict: 'supported' | 'contradicted', place: Place): ReportProposal {
  return { kind: 'report', verdict, claims: [claimOf(place)] };
}

function abstention(reason: string): ReportProposal {
  return { kind: 'report', verdict: 'not_enough_evidence', claims: [], reason };
}
