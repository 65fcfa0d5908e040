import { hasToken, isContent, isFigure, isNegation, type Token } from './token.js';
import { isYes, significant } from './word-classes.js';

/** A table row, cell by cell. */
export type Row = { header: Token[]; value: Token[] }[];

const wordsOf = (cell: Token[]): Token[] =>
  cell.filter((token) => isContent(token) && !isYes(token));
const isText = (cell: Token[]): boolean => !wordsOf(cell).every(isFigure);
const subjectColumnOf = (row: Row): number => row.findIndex(({ value }) => isText(value));

const mentionsAll = (claim: Token[], words: Token[]): boolean =>
  words.length > 0 && words.every((word) => hasToken(claim, word));

/** What a row is about: its first cell that is no mere number. */
function subjectOfRow(row: Row): Token[] {
  return wordsOf(row[subjectColumnOf(row)]?.value ?? []);
}

export const namesRow = (claim: Token[], row: Row): boolean =>
  mentionsAll(claim, subjectOfRow(row));

/** Whether the claim names what only `other` holds, or its subject in place of that of `row`. */
export function takesFromOtherRow(claim: Token[], row: Row, other: Row, known: Token[]): boolean {
  return other.some(({ value }, column) => {
    const otherWords = wordsOf(value);
    if (!isText(value) || !mentionsAll(claim, otherWords)) return false;
    const isUnquoted = !mentionsAll(known, otherWords);
    const leavesOutOwn = !mentionsAll(claim, wordsOf(row[column]?.value ?? []));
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
      const label = significant(header.filter(isContent));
      return { label: label.length > 0 ? label : header, words: wordsOf(value) };
    });
  const asked = cells.filter(
    ({ label, words }) =>
      mentionsAll(claim, label) && words.length > 0 && !words.some((word) => hasToken(claim, word)),
  );
  return cells.find(
    ({ label, words }) =>
      mentionsAll(claim, words) &&
      !label.some((word) => hasToken(claim, word)) &&
      asked.some((other) => areAlike(other.words, words)),
  )?.words[0];
}

/** Whether two cells are of one kind: both figures or both words, and not a figure and a remark. */
function areAlike(a: Token[], b: Token[]): boolean {
  const dimensionOf = ([first]: Token[]) => first?.quantity?.unit?.dimension;
  return a.length === b.length && isText(a) === isText(b) && dimensionOf(a) === dimensionOf(b);
}

/** Whether the claim names one column of a row, and affirms its "no" or denies its "yes". */
export function mistakesYesForNo(claim: Token[], row: Row): boolean {
  const [cell, ...others] = row
    .slice(1)
    .filter(({ header }) => mentionsAll(claim, header.filter(isContent)));
  if (!cell || others.length > 0 || cell.value.length === 0 || wordsOf(cell.value).length > 0)
    return false;
  return cell.value.some(isNegation) !== claim.some(isNegation);
}
