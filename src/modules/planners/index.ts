export { checkStatement } from './claim-check/claim-check-planner.js';
export { claimOf } from './extractive/claim-of.js';
export { blocksAt, overlaps, ownersOf, type Place } from './places/place.js';
export { readPlace } from './places/read-place.js';
export { sentencesOf, wholeSentences } from './places/sentences.js';
export { PlannersModule } from './planners.module.js';
export * from './planner.js';
export { Planners } from './planners.js';
export { ScriptedPlanner } from './scripted/scripted-planner.js';
