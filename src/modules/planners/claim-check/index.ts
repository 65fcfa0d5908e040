export { claimOf } from '../extractive/claim-of.js';
export { checkStatement, ClaimCheckPlanner } from './claim-check-planner.js';
export { blocksAt, overlaps, ownersOf, readPlace, wordingOf, type Place } from './quoted-text.js';
export { sentencesOf, wholeSentences } from './sentences.js';
