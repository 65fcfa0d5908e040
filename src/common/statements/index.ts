export { findDisagreements, isTranslation, type Disagreement } from './agreement.js';
export { judge, type Finding } from './judge.js';
export { readStatement } from './read-statement.js';
export { isContent, isFigure, isNamed, sameToken, type Source, type Token } from './token.js';
