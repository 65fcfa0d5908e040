import { findDisagreements, judge, readStatement } from '../../../common/statements/index.js';
import { splitSentences, type Evidence } from '../../retrieval/index.js';
import type { Planner, PlannerTurn, ReportProposal } from '../planner.js';
import { candidatesIn } from './candidates.js';
import { claimTextOf, overlaps, readPlace, type Place } from './quoted-text.js';

/** Judges a statement by its words, numbers and negation alone, and abstains when in doubt. */
export class ClaimCheckPlanner implements Planner {
  readonly name = 'claim-check';

  propose({ question, evidence }: PlannerTurn): Promise<ReportProposal> {
    return Promise.resolve(checkStatement(question, evidence));
  }
}

export function checkStatement(text: string, evidence: Evidence): ReportProposal {
  const statement = readStatement(text);
  const readings = candidatesIn(evidence.passages, splitSentences(text).length).map((place) => {
    const source = readPlace(place);
    return { place, source, finding: judge(statement, source) };
  });

  const support = readings.find(({ finding }) => finding?.verdict === 'supported');
  if (support) return proposal('supported', support.place);

  const against = readings.flatMap(({ place, finding }) =>
    finding?.verdict === 'contradicted' && !place.isSample
      ? [{ place, instead: finding.instead }]
      : [],
  );
  const [first] = against;
  if (!first) return abstention('No passage states the same thing, or its opposite.');
  if (against.some(({ instead }) => instead !== first.instead)) {
    return abstention('Several passages fit the statement, and they say different things.');
  }
  const mayAgree = readings.some(
    ({ place, source, finding }) =>
      !finding &&
      !against.some((other) => overlaps(other.place, place)) &&
      findDisagreements(statement, [source], [], PARAPHRASE_WORDING).length === 0,
  );
  if (mayAgree)
    return abstention('One passage differs from the statement, but another may agree with it.');
  return proposal('contradicted', first.place);
}

/** A passage with this share of the statement's words, and all of its figures, may be saying the same. */
const PARAPHRASE_WORDING = 0.7;

function proposal(verdict: 'supported' | 'contradicted', place: Place): ReportProposal {
  const { document, span } = place;
  const { scope, documentId, documentVersion } = document;
  const quote = {
    text: document.text.slice(span.start, span.end),
    at: { document: { scope, documentId, documentVersion }, span },
  };
  return { kind: 'report', verdict, claims: [{ text: claimTextOf(place), quotes: [quote] }] };
}

function abstention(reason: string): ReportProposal {
  return { kind: 'report', verdict: 'not_enough_evidence', claims: [], reason };
}
