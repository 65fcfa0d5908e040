import { holds, isContent, isFigure, isNegation, type Token } from './token.js';
import { isYes, telling } from './word-classes.js';

/** A table row, cell by cell. */
export type Row = { header: Token[]; value: Token[] }[];

const wordsOf = (cell: Token[]): Token[] => cell.filter((t) => isContent(t) && !isYes(t));
const isText = (cell: Token[]): boolean => !wordsOf(cell).every(isFigure);
const subjectColumnOf = (row: Row): number => row.findIndex(({ value }) => isText(value));

const names = (claim: Token[], words: Token[]): boolean =>
  words.length > 0 && words.every((word) => holds(claim, word));

/** What a row is about: its first cell that is no mere number. */
function subjectOfRow(row: Row): Token[] {
  return wordsOf(row[subjectColumnOf(row)]?.value ?? []);
}

export const namesRow = (claim: Token[], row: Row): boolean => names(claim, subjectOfRow(row));

/** Whether the claim names what only `other` holds, or its subject in place of that of `row`. */
export function takesFromOtherRow(claim: Token[], row: Row, other: Row, known: Token[]): boolean {
  return other.some(({ value }, column) => {
    const theirs = wordsOf(value);
    if (!isText(value) || !names(claim, theirs)) return false;
    const isUnquoted = !names(known, theirs);
    const leavesOutOwn = !names(claim, wordsOf(row[column]?.value ?? []));
    return column === subjectColumnOf(row)
      ? isUnquoted || leavesOutOwn
      : isUnquoted && leavesOutOwn;
  });
}

/** The value that the claim gives under the header of another cell, whose own value it leaves out. */
export function findWrongColumn(claim: Token[], row: Row): Token | undefined {
  const cells = row
    .filter((_, column) => column > 0 && column !== subjectColumnOf(row))
    .map(({ header, value }) => {
      // A header may be nothing but a light word, such as "Version".
      const label = telling(header.filter(isContent));
      return { label: label.length > 0 ? label : header, words: wordsOf(value) };
    });
  const asked = cells.filter(
    ({ label, words }) =>
      names(claim, label) && words.length > 0 && !words.some((word) => holds(claim, word)),
  );
  return cells.find(
    ({ label, words }) =>
      names(claim, words) &&
      !label.some((word) => holds(claim, word)) &&
      asked.some((other) => areAlike(other.words, words)),
  )?.words[0];
}

/** Two figures or two words, and not a figure and a remark. */
function areAlike(a: Token[], b: Token[]): boolean {
  const dimensionOf = ([first]: Token[]) => first?.quantity?.unit?.dimension;
  return a.length === b.length && isText(a) === isText(b) && dimensionOf(a) === dimensionOf(b);
}

/** Whether the claim names one column of a row, and affirms its "no" or denies its "yes". */
export function mistakesYesForNo(claim: Token[], row: Row): boolean {
  const [cell, ...others] = row
    .slice(1)
    .filter(({ header }) => names(claim, header.filter(isContent)));
  if (!cell || others.length > 0 || cell.value.length === 0 || wordsOf(cell.value).length > 0)
    return false;
  return cell.value.some(isNegation) !== claim.some(isNegation);
}
