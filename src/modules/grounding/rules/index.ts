// The exact rules: they tokenise English and Chinese, and compare a statement with a source by its
// words, figures, names and negations. They use no model.
export { findDisagreements, isChinese, isInOtherLanguage } from './disagreements.js';
export { compare } from './compare.js';
export { MAX_TOKENS } from './pairing-limits.js';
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
export { findOtherCase, knownShareOf, unknownWordsIn, subjectOf } from './subjects.js';
export {
  areConflictingFigures,
  clausesOf,
  hasToken,
  isContent,
  isFigure,
  isName,
  isCodeName,
  isNegation,
  allTokensOf,
  type Source,
  type Token,
} from './token.js';
export { isExample, isReversal } from './word-classes.js';
