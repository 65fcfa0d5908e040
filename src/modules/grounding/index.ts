// Decides whether a text supports or contradicts a statement. Exact rules decide near copies, and
// an entailment (NLI) model decides the rest, subject to the rules' vetoes.
export { checkStatement } from './check-statement.js';
export { findConflicts } from './conflicts.js';
export { GroundingModule } from './grounding.module.js';
export { type Judge, RULES_ONLY } from './judge.js';
export { JudgeFactory } from './judge-factory.js';
export { isNearMiss } from './near-miss.js';
export { likeliestPlace } from './likeliest-place.js';
export { verdictOn, vetoOn } from './verdict.js';
export type { Veto } from './vetoes.js';
