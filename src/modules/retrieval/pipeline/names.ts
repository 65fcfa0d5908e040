import { wordTerm } from '../analysis/analyser.js';
import type { Concept, Query } from '../query/query.js';
import { askingPart } from './asking.js';
import { expectedValue, hasConcept, type DecisionInput, weightOf } from './decision-input.js';

/** A name such as `ERR-1042` or `max_depth`, which has one spelling and no synonym. */
export const CODE = /\d|_|^--/;

/** `Mixin.get_url` where the documents have only `get_url`, under a heading that names the class. */
const QUALIFIED = /[.:](\w*(?:_|[a-z][A-Z])\w*)$/;

/** Names that the question asks about and no readable document mentions. */
export function unknownNamesIn({ concepts, missing }: Query, question: string): string[] {
  const isKnownInPart = ({ written }: Concept) => {
    const member = QUALIFIED.exec(written)?.[1];
    return member !== undefined && concepts.some(({ term }) => term === wordTerm(member));
  };
  return namesAskedFor(missing, question)
    .filter((name) => !isKnownInPart(name))
    .map(({ written }) => written);
}

/** The share of the names asked about that the corpus has, but the top chunks do not. */
export function unmetNames(input: DecisionInput): number {
  const { query, units } = input.asAsked;
  const names = namesAskedFor(query.concepts, input.queries.asked);
  if (names.length === 0) return 0;
  const held = new Map(units.map(({ row, candidate }) => [row, candidate.chunk.loose]));
  return expectedValue(input, (_, row) => {
    const unmet = names.filter(
      (name) => !hasConcept(held.get(row) ?? 0, query.concepts.indexOf(name)),
    );
    return weightOf(unmet) / weightOf(names);
  });
}

function namesAskedFor(concepts: Concept[], question: string): Concept[] {
  const names = concepts.filter(({ isName }) => isName);
  const asking = names.length > 0 ? askingPart(question).normalize('NFKC') : '';
  return names.filter(({ written }) => asking.includes(written));
}
