export * from './claim-check/index.js';
export { PlannersModule } from './planners.module.js';
export * from './planner.js';
export { PlannerUnavailable } from './planner-unavailable.js';
export { Planners } from './planners.js';
export { ScriptedPlanner } from './scripted/scripted-planner.js';
