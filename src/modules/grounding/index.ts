export { checkStatement } from './check-statement.js';
export { findConflicts } from './conflicts.js';
export { GroundingModule } from './grounding.module.js';
export { type Judge, RULES_ONLY } from './judge.js';
export { Judges } from './judges.js';
export { isNearMiss } from './near-miss.js';
export { likeliestPlace } from './likeliest-place.js';
export { verdictOn, vetoOn } from './verdict.js';
export type { Veto } from './vetoes.js';
