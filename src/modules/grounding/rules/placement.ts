import {
  areConflictingFigures,
  clausesOf,
  hasToken,
  isContent,
  isFigure,
  allTokensOf,
  sameToken,
  type Source,
  type Token,
} from './token.js';

/** Whether the clause that best fits the words around a figure gives another one. */
export function isMisplaced(figure: Token, claim: Token[], sources: Source[]): boolean {
  const known = allTokensOf(sources);
  const around = wordsAround(figure, claim).filter((word) => hasToken(known, word));
  let [own, rival] = [-1, -1];
  for (const source of sources) {
    const clauses = clausesOf(source.tokens);
    // A word that stands with one figure, as a header does with its cell, is no context for the rest.
    const taken = clauses.filter((clause) => clause.some(isFigure)).flat();
    const context = [...source.owners, ...source.headings].filter((word) => !hasToken(taken, word));
    for (const clause of clauses) {
      const fit = around.filter(
        (token) => hasToken(clause, token) || hasToken(context, token),
      ).length;
      // The second clause of "ports 80 and 443" has no words of its own to fit.
      const isBare = clause.filter(isContent).every(isFigure);
      if (hasToken(clause, figure)) own = Math.max(own, isBare ? Infinity : fit);
      else if (
        clause.some((t) => areConflictingFigures(t, figure) && isContent(t) && !hasToken(claim, t))
      ) {
        rival = Math.max(rival, fit);
      } else if (clause.some((t) => areConflictingFigures(t, figure)) && fit === around.length) {
        rival = Math.max(rival, fit);
      }
    }
  }
  // A figure that only a heading gives does not outweigh another in the sentence.
  return rival > own;
}

/**
 * Returns the words that belong to a figure. In "8 workers on port 5432", the preposition separates
 * the words of one figure from those of the other.
 */
function wordsAround(figure: Token, claim: Token[]): Token[] {
  const clause = claim.filter((token) => token.clause === figure.clause && isContent(token));
  const at = clause.indexOf(figure);
  const previous = clause.slice(0, at).findLastIndex(isFigure);
  const next = clause.findIndex((token, index) => index > at && isFigure(token));
  const lastPreposition = (from: number, to: number) =>
    clause.findLastIndex((token, index) => index > from && index <= to && token.lead !== '');
  const start = previous < 0 ? 0 : Math.max(previous, lastPreposition(previous, at));
  const end = [lastPreposition(at, next), next].find((index) => index >= 0);
  return clause.slice(start, end).filter((token) => !isFigure(token));
}

/** Whether a clause with several figures gives this one for something else, or as the other end of a change. */
export function isMislabelled(figure: Token, claim: Token[], quoted: Token[]): boolean {
  const around = wordsAround(figure, claim);
  const dimensionOf = ({ quantity }: Token) => quantity?.unit?.dimension;
  const uses = clausesOf(quoted.filter(isContent)).flatMap((clause) =>
    clause
      .filter((token) => sameToken(token, figure))
      .map((own) => {
        if ([own.lead, figure.lead].sort().join() === 'from,to') return false;
        const label = labelOf(own, clause);
        if (!label || hasToken(around, label)) return true;
        return !clause
          .filter(
            (other) => areConflictingFigures(other, own) && dimensionOf(other) === dimensionOf(own),
          )
          .map((rival) => labelOf(rival, clause))
          .some((theirs) => theirs && hasToken(around, theirs));
      }),
  );
  return uses.length > 0 && !uses.includes(true);
}

/** What a figure counts, or else the word that it follows: "8 workers", "port 5432". */
function labelOf(figure: Token, clause: Token[]): Token | undefined {
  const at = clause.indexOf(figure);
  const label = clause[at + 1]?.lead === '' ? clause[at + 1] : clause[at - 1];
  return label && !isFigure(label) ? label : undefined;
}
