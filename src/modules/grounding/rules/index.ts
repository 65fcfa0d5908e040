export { findDisagreements, isChinese, isInOtherLanguage } from './agreement.js';
export { compare } from './compare.js';
export { MOST_TOKENS } from './effort.js';
export {
  dropsBound,
  dropsChange,
  dropsModifier,
  isAboutThePast,
  dropsCondition,
  dropsReversal,
  staysWithinBound,
} from './omissions.js';
export { readStatement } from './read-statement.js';
export { changesRoles } from './roles.js';
export {
  findWrongColumn,
  mistakesYesForNo,
  namesRow,
  type Row,
  takesFromOtherRow,
} from './rows.js';
export { findOtherCase, knownShareOf, strangersIn, subjectOf } from './subjects.js';
export {
  areRivals,
  clausesOf,
  holds,
  isContent,
  isFigure,
  isNamed,
  isNegation,
  knownFrom,
  type Source,
  type Token,
} from './token.js';
export { isExample, isReversal } from './word-classes.js';
