export { findDisagreements, isTranslation, type Disagreement } from './agreement.js';
export { MOST_TOKENS } from './effort.js';
export { judge, NEGATED, type Finding } from './judge.js';
export { readStatement } from './read-statement.js';
export { findWrongColumn, namesRow, subjectOfRow, takesFromOtherRow, type Row } from './rows.js';
export {
  findOtherCase,
  findOtherSubject,
  saysOtherwise,
  strangersIn,
  subjectOf,
} from './subjects.js';
export {
  holds,
  isContent,
  isFigure,
  isNamed,
  knownFrom,
  negationsIn,
  sameToken,
  type Source,
  type Token,
} from './token.js';
